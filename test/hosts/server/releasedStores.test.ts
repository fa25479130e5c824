import { cpSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { person } from "../../support/person.ts"
import { sandbox } from "../../support/sandbox.ts"

// A fixture is what a release left on someone's disk, so it is never written again. The reviewed files are gone.
const withStore = async (name: string) => {
  const box = sandbox()
  cpSync(new URL(`../../fixtures/${name}`, import.meta.url), box.dataDir, { recursive: true })
  const listed: Array<{ id: string; url: string }> = JSON.parse((await box.run(["sessions", "--all", "--json"])).stdout)
  const linkOf = (wanted: string) => listed.find(({ id }) => id === wanted) ?? { url: "" }
  return { box, listed, linkOf }
}

describe("a store of format 1", () => {
  const [PLAN, FOLDER, CODE] = ["pn-07b6aa", "pn-3f06d1", "pn-44d67e"]

  it("lists every review under its old link, and is not rewritten by that", async () => {
    const { box, listed, linkOf } = await withStore("store-1")
    expect(listed).toMatchObject([
      { id: CODE, state: "uncollected", round: 1 },
      { id: FOLDER, state: "uncollected", round: 1 },
      { id: PLAN, state: "uncollected", round: 2, drafts: 2 }
    ])
    expect(linkOf(PLAN).url).toContain("/r/pn-07b6aa/tOwkf0WOcWuX-VqeS2H7QVYS/")
    const log = `reviews/${PLAN}/log.jsonl`
    expect(readFileSync(join(box.dataDir, log))).toEqual(
      readFileSync(new URL(`../../fixtures/store-1/${log}`, import.meta.url))
    )
  })

  it("keeps a document's threads, replies, draft, half-typed text, image and feedback", async () => {
    const { box, linkOf } = await withStore("store-1")
    const { view, call } = await person(linkOf(PLAN))
    expect(view.threads).toMatchObject([
      { n: 1, kind: "replace", body: "five", resolved: true },
      { n: 2, body: "Why dawn? 港", anchor: { quote: "at dawn" } },
      { n: 3, body: "Is this still wanted?" },
      { n: 4, body: "See the sketch." },
      { status: "draft", body: "A saved draft." }
    ])
    expect(view.replies.map(({ body }) => body)).toEqual(["The tide turns at six.", "Say so in the plan."])
    expect(view.unfinished).toMatchObject([{ body: "Half a thou" }])
    expect(await call("text", { hash: view.documents[0].hash })).toContain("Retry five times")
    const image = await fetch(`${linkOf(PLAN).url}attachment/${view.threads[3].images?.[0]}`)
    expect(image.headers.get("content-type")).toBe("image/png")
    expect((await box.run(["comments", PLAN])).stdout).toContain("Replace (resolved, line 5, edited)")
    expect((await box.run(["wait", PLAN])).stdout).toMatch(/round 2: 2 comments.*Say so in the plan.*See the sketch/s)
  })

  it("raises a review to the present format with its first write, and keeps every record", async () => {
    const { box } = await withStore("store-1")
    const lines = () => readFileSync(join(box.dataDir, `reviews/${PLAN}/log.jsonl`), "utf8").split("\n")
    const [header, ...records] = lines()
    expect((await box.run(["wait", PLAN])).exit).toBe(0)
    expect(JSON.parse(lines()[0])).toEqual({ ...JSON.parse(header), format: 2 })
    expect(lines().slice(1, -2)).toEqual(records.slice(0, -1))
    expect(lines().at(-2)).toContain("collected")
  })

  it("keeps a folder's renamed and deleted files, and the notes of its approval", async () => {
    const { box, linkOf } = await withStore("store-1")
    const { view } = await person(linkOf(FOLDER))
    expect(view.documents.map(({ path }) => path)).toEqual(["/nowhere/project/docs/c.md"])
    expect(view.outcome).toMatchObject({ decision: "approved", by: "person" })
    expect((await box.run(["wait", FOLDER])).stderr).toMatch(/the old flag.*For how long\?/s)
  })

  it("keeps a code review's changes, viewed marks and feedback", async () => {
    const { box, linkOf } = await withStore("store-1")
    const { view, call } = await person(linkOf(CODE))
    const patches = await call("patches", { snapshot: view.diff?.snapshot ?? "", paths: ["main.js"] })
    expect(patches["main.js"]).toContain("-const a = 1\n+const a = 2")
    expect(JSON.stringify(view.diff?.viewed)).toContain("other.js")
    expect((await box.run(["wait", CODE])).stdout).toMatch(/const a = 2.*Name this number\./s)
  })
})

describe("a store of format 2", () => {
  const [PLAN, PICTURE, CODE, PULL] = ["pn-a6c862", "pn-3aaa51", "pn-9f1cd1", "pn-b20825"]

  it("keeps a plan's weights, the person's own edits, what was read, and a box on a picture", async () => {
    const { box, listed, linkOf } = await withStore("store-2")
    expect(listed.map(({ id }) => id).toSorted()).toEqual([PICTURE, CODE, PLAN, PULL])
    const { view, call } = await person(linkOf(PLAN))
    expect(view.threads).toMatchObject([{ body: "Why dawn? 港", weight: "blocking", resolved: true }])
    expect(view.replies).toMatchObject([{ body: "The tide turns at six.", unread: false }])
    expect(view.outcome).toMatchObject({ decision: "approved", by: "person" })
    expect(await call("text", view.documents[0])).toMatch(/^# Tides\n\nRetry three times/)
    expect((await box.run(["export", PLAN])).stdout).toMatch(/thre times.*three times/s)
    expect((await box.run(["wait", PICTURE])).stdout).toMatch(/Box: x 1, y 2, width 5, height 4,.*Too dark here/s)
  })

  it("keeps a round that is stored in pieces, a comment on a commit, the chosen plan and what was posted", async () => {
    const { box, linkOf } = await withStore("store-2")
    const { view, call } = await person(linkOf(CODE))
    const patches = await call("patches", { snapshot: view.diff?.snapshot ?? "", paths: ["main.js", "other.js"] })
    expect(patches["main.js"]).toContain("-const a = 1\n+// Retries.\n+const a = 2")
    expect(patches["other.js"]).toContain("+row 19")
    expect(view.threads[0]).toMatchObject({ weight: "nit", anchor: { madeOn: { path: "main.js" } } })
    expect(JSON.stringify(await call("plan", {}))).toContain("Retry three times")
    expect((await box.run(["wait", CODE])).stdout).toMatch(/round 2.*row 7.*Why rows\?/s)
    const pull = (await person(linkOf(PULL))).view
    expect(pull.threads).toMatchObject([{ body: "It is a constant.", pullThread: { author: "someone" } }])
    expect(pull.posts).toMatchObject({ [pull.threads[0].key]: { outcome: "done" } })
  })
})
