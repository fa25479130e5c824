import { renameSync, rmSync } from "node:fs"
import { afterAll, describe, expect, it } from "vitest"
import { codeReviewer } from "../../support/codeReviewer.ts"
import { expectFailure, sharingOneServer } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import { numbered, withRepository } from "../../support/repository.ts"

const sandbox = sharingOneServer(afterAll)

const PLAN = `# Voyage

1. Load the tea and the biscuits into the forward hold.
2. Sail at dawn through the northern channel with the tide.
3. Tow the dinghy behind us for the whole crossing.

Mind the reef. Mind the reef.
`

const threadsOf = async (box, id) => JSON.parse((await box.run(["comments", id, "--json"])).stdout)

const opening = async (box, target = "plan.md") => {
  const opened = await box.open(["annotate", target, "--gate"])
  return { ...opened, reader: await person(opened) }
}

it("carries threads, numbers and replies through three rounds", async () => {
  const box = sandbox({ "plan.md": PLAN })
  const { id, url, done, reader } = await opening(box)
  await reader.comment("Coffee too", { quote: "tea and the biscuits" })
  await reader.comment("Too early", { quote: "Sail at dawn through the northern channel" })
  await reader.comment("Never tow it", { quote: "Tow the dinghy behind us" })
  await reader.send()
  expect((await done).stdout).toContain(`plannotator reply ${id} <number>`)
  await reader.comment("A draft that the agent must not see")

  const revised = PLAN.replace("# Voyage", "# Crossing\n\nRevised.")
    .replace("dawn", "noon")
    .replace(/3\..*\n/, "")
  box.write("plan.md", revised)
  expect((await box.run(["reply", id, "1", "- No room for coffee"])).exit).toBe(0)
  const second = await opening(box)
  expect(second.url).toBe(url)
  expect(second.reader.view).toMatchObject({ revision: 2, lastLook: 1, request: { round: 2 } })
  const common = { author: "person", kind: "comment", state: "open", path: `${box.root}/plan.md`, replies: [] }
  expect(await threadsOf(box, id)).toEqual([
    {
      ...{ ...common, n: 1, anchor: "exact", startLine: 5, endLine: 5, quote: "tea and the biscuits" },
      ...{ body: "Coffee too", replies: [{ author: "agent", body: "- No room for coffee" }] }
    },
    {
      ...{ ...common, n: 2, anchor: "edited", startLine: 6, endLine: 6 },
      ...{ quote: "Sail at noon through the northern channel", body: "Too early" }
    },
    { ...common, n: 3, anchor: "outdated", quote: "Tow the dinghy behind us", body: "Never tow it" }
  ])

  await second.reader.reply(1, "Make room, as in #3")
  await second.reader.settle(3)
  const copied = await second.reader.copy()
  await second.reader.send()
  const { stdout } = await second.done
  expect(stdout).toBe(`${copied}\n`)
  expect(stdout.match(/^(##|- |> ).*/gm)).toEqual([
    ...["## 1. Reply (line 5)", "> Make room, as in #3"],
    ...["## 4. General comment", "> A draft that the agent must not see"],
    ...["## Still open", '- Thread 2 (line 6, edited): comment "Too early"']
  ])

  box.write("plan.md", revised.replace(/2\..*\n/, ""))
  await box.killServer()
  const third = await opening(box)
  expect(await threadsOf(box, id)).toMatchObject([
    { state: "open", replies: [{ author: "agent" }, { author: "person" }] },
    { anchor: "outdated", quote: "Sail at noon through the northern channel" },
    { state: "resolved", body: "Never tow it" },
    { n: 4, anchor: "none" }
  ])
  expect((await box.run(["comments", id])).stdout).toContain("## 3. Comment (resolved, outdated)")
  expect(third.reader.view.threads).toContainEqual(
    expect.objectContaining({ n: 3, body: "Never tow it", resolved: true })
  )
  await third.reader.comment("Bon voyage")
  await third.reader.approve()
  expect((await third.done).stdout).not.toMatch(/Still open|plannotator reply/)
  expectFailure(await box.run(["reply", id, "1", "Late"]), 1, "has ended")
})

describe("the agent's own threads", () => {
  it("stand on a quote, a line or nothing, and are no verdict", async () => {
    const box = sandbox({ "plan.md": PLAN })
    const { id, reader, child } = await opening(box)
    expect((await box.run(["comment", id, "Approved!", "--quote", "dinghy"])).stdout).toBe("1\n")
    await box.run(["comment", id, "Title?", "--line", "1", "--path", "./plan.md"])
    await box.run(["comment", id, "In general"])
    expect(await threadsOf(box, id)).toMatchObject([
      { author: "agent", quote: "dinghy", startLine: 5 },
      { quote: "# Voyage" },
      { kind: "general", anchor: "none" }
    ])
    expectFailure(await box.run(["reply", id, "1", "Kept", "4", "Lost"]), 1, "None of the replies was added")
    expect((await box.run(["reply", id, "1", "One", "#3", "Three"])).stderr).toContain("threads 1, 3")
    const bodies = (await threadsOf(box, id)).map(({ replies }) => replies.map(({ body }) => body))
    expect(bodies).toEqual([["One"], [], ["Three"]])
    expect((await reader.reload()).outcome).toBeUndefined()
    expect(child.exitCode).toBeNull()
  })

  it("name what is wrong, and store nothing", async () => {
    const box = sandbox({ "plan.md": PLAN })
    const { id, reader } = await opening(box)
    await reader.comment("A draft")
    const cases = [
      [["comments", "pn-000000"], "No such review"],
      [["reply", id, "1", "To a draft"], "No such thread"],
      [["reply", id, "one", "Text"], "No such thread"],
      [["reply", id, "1", "not", "quoted"], "Usage: plannotator reply"],
      [["comment", id, " "], "empty"],
      [["comment", id, "Text", "--line", "0"], "--line"],
      [["comment", id, "Text", "--line", "2"], "has no text"],
      [["comment", id, "Text", "--line", "8"], "last line is 7"],
      [["comment", id, "Text", "--quote", "kraken"], "Quote not found"],
      [["comment", id, "Text", "--quote", "dinghy", "--line", "3"], "starts on line 5"],
      [["comment", id, "Text", "--quote", "Mind the reef", "--line", "7"], "Ambiguous quote"],
      [["comment", id, "Text", "--path", "other.md"], "Not in this review"]
    ]
    await Promise.all(cases.map(async ([args, part]) => expectFailure(await box.run(args), 1, part)))
    expect(await threadsOf(box, id)).toEqual([])
  })
})

describe("renamed and deleted files", () => {
  it("take their threads along in a folder", async () => {
    const box = sandbox({ "docs/a.md": PLAN, "docs/b.md": "# B\n\nSoon gone.\n", "docs/c.md": "# C\n" })
    const { id, reader } = await opening(box, "docs/")
    await box.run(["comment", id, "Wanted?", "--path", "b.md", "--quote", "Soon gone"])
    await box.run(["comment", id, "Coffee?", "--path", "docs/a.md", "--quote", "tea"])
    await reader.reload()
    await reader.comment("Draft", {
      quote: "Soon",
      document: reader.view.documents.findIndex(({ path }) => path.endsWith("b.md"))
    })
    rmSync(`${box.root}/docs/a.md`)
    rmSync(`${box.root}/docs/b.md`)
    box.write("docs/new/voyage.md", `Moved.\n\n${PLAN}`)
    const second = await opening(box, "docs/")
    expect(await threadsOf(box, id)).toMatchObject([
      { anchor: "outdated", quote: "Soon gone" },
      { anchor: "exact", path: `${box.root}/docs/new/voyage.md`, startLine: 5 }
    ])
    await second.reader.approve()
    expect((await second.done).stdout).toMatch(/docs\/b\.md.*> Draft/s)
  })

  it("take their threads along in a code review, whether git knew the file or not", async () => {
    const box = withRepository(sandbox({}), { "old.ts": numbered("old") })
    box.change({ "old.ts": `${numbered("old")}const retries = 3\n`, "fresh.ts": numbered("fresh") })
    const reviewer = await codeReviewer(box)
    const { id } = reviewer.opened
    await reviewer.commentOn("old.ts", "const retries = 3", "Why three?")
    await reviewer.send()
    await box.run(["comment", id, "Generated", "--path", "fresh.ts", "--line", "4"])
    box.change({ "other.ts": "1\n" })
    await reviewer.call("disk", { stamp: "" })
    expect((await reviewer.reload()).threads[1]).toMatchObject({ body: "Generated", place: { state: "exact" } })
    box.git("mv", "old.ts", "older.ts")
    renameSync(`${box.root}/fresh.ts`, `${box.root}/fresher.ts`)
    await codeReviewer(box)
    expect(await threadsOf(box, id)).toMatchObject([
      { anchor: "exact", path: "older.ts", side: "new", startLine: 31 },
      { anchor: "exact", path: "fresher.ts", quote: "fresh 3" }
    ])
  })
})
