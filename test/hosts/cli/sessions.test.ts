import { existsSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { expectFailure, PLAN, STRICT } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import { repository } from "../../support/repository.ts"
import { sandbox } from "../../support/sandbox.ts"

test("sessions lists, close keeps the drafts, and --clean and forget delete", async () => {
  const box = sandbox({ "a.md": "A\n", "b.md": "B\n" })
  const listed = async (...flags) =>
    JSON.parse((await box.run(["sessions", "--json", ...flags])).stdout).map(({ id, state }) => `${id} ${state}`)
  const a = await box.open(["annotate", "a.md"])
  const b = await box.open(["annotate", "b.md", "--gate"])
  const reader = await person(a)
  await reader.comment("A draft")
  await reader.comment("", { quote: "A", kind: "delete", unfinished: true })
  await reader.comment(" ", { unfinished: true })
  expect((await box.run(["sessions"])).stdout).toBe(
    `1.  ${b.id}  open  root  b.md\n    ${b.url}\n2.  ${a.id}  open  root  a.md  (2 drafts)\n    ${a.url}\n`
  )
  expect((await box.run(["sessions", "--open", "2"])).stderr).toContain(a.url)
  expectFailure(await box.run(["sessions", "--open", "3"]), 1, "a number from 1 to 2")

  expect((await box.run(["close", a.id.slice(3).toUpperCase()])).exit).toBe(0)
  expect(await a.done).toMatchObject({ exit: 0, stdout: "" })
  expect((await reader.reload()).threads).toMatchObject([{ body: "A draft", status: "draft" }])
  await (await person(b)).approve()
  await b.done
  expect(await listed()).toEqual([])
  expect(await listed("--all")).toEqual([`${b.id} approved`, `${a.id} dismissed`])
  expect(await listed("--all", "--clean")).toEqual([`${a.id} dismissed`])

  expect((await box.run(["forget", a.id])).exit).toBe(0)
  expect(existsSync(join(box.dataDir, "reviews", a.id))).toBe(false)
  expectFailure(await box.run(["wait", a.id]), 1, `No such review: ${a.id}`)
})

test("sessions names a worktree by its repository, and a stray file by the caller's project", async () => {
  const repo = repository(PLAN)
  repo.git("worktree", "add", "-b", "fix/tide", "../second")
  repo.git("checkout", "--detach")
  await repo.open(["annotate", "../second/plan.md", "--no-wait"], { env: { GEMINI_CLI: "1" } })
  await repo.open(["annotate", repo.write("~/notes.md", "Text\n"), "--no-wait"])
  const listed = JSON.parse((await repo.run(["sessions", "--json"])).stdout)
  expect(listed.map(({ project, branch, agent }) => [project, branch, agent])).toEqual([
    ["root", undefined, undefined],
    ["root", "fix/tide", "Gemini"]
  ])
  expect((await repo.run(["sessions"])).stdout).toContain("open  root [fix/tide]  plan.md\n")
})

test("serve runs the only server until stop, which fails a waiting gate", async () => {
  const box = sandbox(PLAN)
  expect(await box.run(["stop"])).toMatchObject({ exit: 0, stdout: "" })
  const served = box.start(["serve"])
  await expect.poll(() => served.output.stderr).toContain("Serving reviews on http://127.0.0.1:")
  const { pid } = box.server()
  expectFailure(await box.run(["serve"]), 1, "already running")
  const review = await box.open(["annotate", "plan.md", ...STRICT])
  expect(box.server().pid).toBe(pid)
  expect((await box.run(["stop"])).exit).toBe(0)
  expectFailure(await review.done, 2, "plannotator stop")
  expect((await served.done).exit).toBe(0)
  expect(box.hasServer()).toBe(false)
})

test("Ctrl-C on serve ends its server", async () => {
  const box = sandbox()
  const served = box.start(["serve"])
  await expect.poll(() => served.output.stderr).toContain("Serving")
  served.child.kill("SIGINT")
  expect((await served.done).exit).toBe(130)
  await expect.poll(box.hasServer).toBe(false)
})

test("a plugin opens, claims and acknowledges, and gets failures with their tags", async () => {
  const box = sandbox(PLAN)
  const say = async (message, id = "one") => {
    const stdin = JSON.stringify({ protocol: 1, conversation: { host: "pi", id }, ...message })
    const { exit, stdout } = await box.run(["plugin"], { stdin, cwd: box.home })
    expect(exit).toBe(0)
    return JSON.parse(stdout)
  }
  const open = (text) => say({ op: "open", cwd: box.root, wording: { text } })
  expect((await open("that thing")).error).toMatchObject({ _tag: "Handoff", words: ["that", "thing"] })
  expect((await say({ op: "claim", seconds: 0, protocol: 2 })).error._tag).toBe("BadMessage")

  const reader = await person((await open("read plan.md --gate")).ok)
  const claimed = say({ op: "claim", seconds: 20 })
  await reader.comment("keep the old flag")
  await reader.approve()
  const { deliveries } = (await claimed).ok
  expect(deliveries).toMatchObject([{ decision: "approved", message: expect.stringContaining("keep the old flag") }])
  expect((await reader.reload()).uncollected).toBe(true)
  expect(await say({ op: "acknowledge", receipt: deliveries[0].receipt })).toEqual({ ok: {} })
  expect((await reader.reload()).uncollected).toBe(false)
})

test("a plugin's gate holds whether the words come as text or as a list", async () => {
  const box = sandbox(PLAN)
  for (const wording of [{ text: "plan.md" }, { words: ["plan.md"] }]) {
    const message = {
      protocol: 1,
      op: "open",
      conversation: { host: "pi", id: "one" },
      cwd: box.root,
      wording,
      gate: true
    }
    const { stdout } = await box.run(["plugin"], { stdin: JSON.stringify(message) })
    expect((await person(JSON.parse(stdout).ok)).view.request.gate).toBe(true)
  }
})
