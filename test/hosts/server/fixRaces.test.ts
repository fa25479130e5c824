import { execFileSync } from "node:child_process"
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, expect, it } from "vitest"
import { editOf } from "../../support/fixing.ts"
import { ownPort } from "../../support/network.ts"
import { person } from "../../support/person.ts"
import { buildStartingWith, lastingSandbox } from "../../support/sandbox.ts"

const TEXT = "Mind teh reef.\n"
const box = lastingSandbox({}, { env: await ownPort() })
afterAll(box.dispose)

// At the step of a write that `trap.json` names, the real server waits for a shell command, which may also kill it.
const dist = buildStartingWith(
  box,
  `const fs = require("node:fs"), trap = ${JSON.stringify(join(box.parent, "trap.json"))}
  const spring = (moment, paths) => {
    if (!paths.some((path) => String(path).includes(".plannotator-")) || !fs.existsSync(trap)) return
    const { at, cwd, command } = JSON.parse(fs.readFileSync(trap, "utf8"))
    if (at !== moment) return
    fs.unlinkSync(trap)
    require("node:child_process").execFileSync("sh", ["-c", command], { cwd })
  }
  for (const name of ["open", "link", "rename"]) {
    const real = fs[name + "Sync"]
    fs[name + "Sync"] = (...given) => {
      spring("before " + name, given)
      const result = real(...given)
      spring("after " + name, given)
      return result
    }
  }`
)

let reviews = 0

const aboutToApply = async (at: string, command: string) => {
  const cwd = join(box.root, String(++reviews))
  const file = box.write(join(cwd, "a.md"), TEXT)
  const someone = await person(await box.open(["annotate", file, "--gate", "--no-wait"], { dist }))
  const comment = await editOf(someone, "teh", "the")
  await someone.call("edit", { type: "saved", comment })
  if (at === "first") execFileSync("sh", ["-c", command], { cwd })
  else box.write("../trap.json", JSON.stringify({ at, cwd, command }))
  return { someone, comment, left: () => [readdirSync(cwd), readFileSync(file, "utf8")] }
}

const APPEND = "echo Agent >> a.md"
const REWRITE = "printf 'Mind teh reef.\\nAgent\\n' > a.md"
const REPLACE = "printf 'Mind teh reef.\\nAgent\\n' > b && mv b a.md"

it.each([
  ["first", REWRITE],
  ["after open", APPEND],
  ["after link", REPLACE],
  ["before rename", REWRITE],
  ["before rename", APPEND]
])("when the agent writes at the step %s with %s, its text stands and the draft stays", async (at, command) => {
  const { someone, comment, left } = await aboutToApply(at, command)
  await expect(someone.apply(comment)).rejects.toThrow("it has changed since it was shown")
  expect(left()).toEqual([["a.md"], `${TEXT}Agent\n`])
  expect(await someone.reload()).toMatchObject({ fixes: [], threads: [{ body: "the", status: "draft" }] })
})

it("a write just after the person's is not taken for theirs", async () => {
  const { someone, comment, left } = await aboutToApply("after rename", APPEND)
  await someone.apply(comment)
  expect(left()).toEqual([["a.md"], "Mind the reef.\nAgent\n"])
  await expect(someone.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
})

const KILL = "kill -9 $PPID"

it.each([
  { at: "after open", command: KILL, text: TEXT },
  { at: "before rename", command: `${APPEND}; ${KILL}`, text: `${TEXT}Agent\n` },
  { at: "after rename", command: KILL, text: "Mind the reef.\n" },
  { at: "after rename", command: `${APPEND}; ${KILL}`, text: "Mind the reef.\nAgent\n" }
])("a crash $at, with $command, loses no fact and repeats no edit", async ({ at, command, text }) => {
  const { someone, comment, left } = await aboutToApply(at, command)
  await expect(someone.apply(comment)).rejects.toThrow("fetch failed")
  await box.run(["sessions"], { dist })
  expect(left()).toEqual([["a.md"], text])
  const wasWritten = text.includes("the")
  // The page, which got no answer, keeps the words as a draft. The person may well click again.
  await someone.call("edit", { type: "saved", comment })
  if (wasWritten) await someone.apply(comment)
  const { fixes, threads, revision } = await someone.reload()
  expect([fixes.length, threads.length]).toEqual(wasWritten ? [1, 0] : [0, 1])
  expect([revision, ...left()]).toEqual([text.includes("Agent") ? 2 : 1, ["a.md"], text])
})
