import { readFileSync } from "node:fs"
import { expect, test } from "vitest"
import type { DiffType } from "../../../src/domain/diff/model.ts"
import { revisionName } from "../../../src/domain/review/history.ts"
import { repliesTo } from "../../../src/domain/review/threads.ts"
import { unchangedRemark } from "../../../src/domain/revisions/unchangedRemark.ts"
import { codeReviewer } from "../../support/codeReviewer.ts"
import { person } from "../../support/person.ts"
import { numbered } from "../../support/repository.ts"
import type { Sandbox } from "../../support/sandbox.ts"
import { repository, sandbox } from "../../support/sharedServer.ts"

/** Sends feedback, lets `work` happen, and gives what round two opens on. */
const roundTwo = async (box: Sandbox, work: () => void, args: Array<string> = []) => {
  const first = await codeReviewer(box, args)
  await first.save({ kind: "general", body: "Again" })
  await first.send()
  await first.opened.done
  work()
  const reviewer = await codeReviewer(box, args)
  const pair = { from: reviewer.view.diff?.since ?? 0, to: reviewer.view.revision }
  const { files, notices } = await reviewer.call("changes", pair)
  const patches = await reviewer.call("patches", { ...pair, paths: files.map(({ path }) => path) })
  const lines = (path: string) => patches[path].match(/^[-+].*/gm) ?? []
  const listed = files.map(({ path, oldPath, status, course }) => [
    path,
    [status, oldPath, course, ...lines(path).slice(0, 4)].filter(Boolean).join(" | ")
  ])
  const commentOn = async (path: string, quote: string) => {
    const { text, hash, anchorsOn: side } = await reviewer.call("side", { ...pair, path, side: "new" })
    const start = text.indexOf(quote)
    const anchor = { type: "text" as const, path, side, hash, start, end: start + quote.length, quote }
    await reviewer.save({ kind: "comment", body: "Here", anchor })
    return reviewer.view.threads.at(-1)?.place
  }
  return { files: Object.fromEntries(listed), notices, commentOn }
}

const edited = (word: string, ...lines: Array<number>) =>
  lines.reduce((text, n) => text.replace(`${word} ${n}\n`, `${word} ${n}!\n`), numbered(word))

const named = (...names: Array<string>) => Object.fromEntries(names.map((name) => [name, numbered(name)]))

test("files that were added, deleted, reverted, restored and renamed since the last round", async () => {
  const repo = repository(named("same", "undone", "back", "moved", "late", "doomed"))
  repo.change({ same: edited("same", 3), undone: edited("undone", 3), back: null, moved: edited("moved", 3) })
  repo.change({ doomed: edited("doomed", 0), ...named("scrap", "draft"), image: "\0one" })
  const { files, notices, commentOn } = await roundTwo(repo, () => {
    repo.change({ ...named("undone", "back"), moved: null, there: edited("moved", 3, 20), late: edited("late", 5) })
    repo.change({ doomed: null, scrap: null, draft: null, final: edited("draft", 9), fresh: "new\n", image: "\0two" })
  })
  expect(files).toEqual({
    same: "modified | unchanged",
    undone: "modified | reverted | +undone 3 | -undone 3!",
    back: "added | reverted | +back 0 | +back 1 | +back 2 | +back 3",
    there: "renamed | moved | -moved 20 | +moved 20!",
    late: "modified | -late 5 | +late 5!",
    doomed: "deleted | -doomed 0! | -doomed 1 | -doomed 2 | -doomed 3",
    scrap: "deleted | reverted | -scrap 0 | -scrap 1 | -scrap 2 | -scrap 3",
    final: "renamed | draft | -draft 9 | +draft 9!",
    fresh: "added | +new",
    image: "modified"
  })
  expect(notices).toEqual([])
  expect(await commentOn("undone", "undone 3")).toMatchObject({ state: "exact", startLine: 4 })
  expect(await commentOn("there", "moved 20!")).toMatchObject({ state: "exact", startLine: 21 })
})

test("a rebase leaves out what came with the base, and says so", async () => {
  const repo = repository(named("both", "only", "clash", "theirs"))
  repo.git("switch", "--quiet", "--create", "work")
  repo.commit({ both: edited("both", 3), only: edited("only", 3), clash: edited("clash", 3) })
  const { files, notices } = await roundTwo(repo, () => {
    repo.git("switch", "--quiet", "main")
    const clash = numbered("clash").replace("clash 3", "other")
    repo.commit({ both: edited("both", 15), only: edited("only", 15), clash, theirs: "x\n" })
    repo.git("switch", "--quiet", "work")
    repo.git("rebase", "--quiet", "--strategy-option=theirs", "main")
    repo.change({ both: edited("both", 3, 15, 25), clash: edited("clash", 3, 9) })
  })
  expect(files).toEqual({
    both: "modified | rebased | -both 25 | +both 25!",
    only: "modified | unchanged",
    clash: "modified | mixed | -clash 9 | +clash 9!"
  })
  expect(notices).toEqual([expect.stringMatching(/^The base has moved .* 4 files.*: both, clash, only, theirs\. /)])
})

test("work that the agent committed is not shown as reverted, and an edit in that commit is not hidden", async () => {
  const repo = repository(named("kept", "more", "after", "unseen"))
  repo.change({ kept: edited("kept", 3), more: edited("more", 3), after: edited("after", 3), fresh: "new\n" })
  const work = () => {
    repo.commit({ more: edited("more", 3, 20), unseen: "x\n" })
    repo.change({ after: edited("after", 3, 9) })
  }
  const { files, notices } = await roundTwo(repo, work, ["--diff-type", "uncommitted"])
  expect(files).toEqual({ more: "modified | mixed | -more 20 | +more 20!", after: "modified | -after 9 | +after 9!" })
  expect(notices.join()).toContain("unseen")
})

test("a quote stays what it was in every diff type, and code that is only left out is not called outdated", async () => {
  const settings = (port: number) => `${numbered("above")}listen(host, ${port})\n${numbered("below")}`
  const repo = repository({ server: settings(19432) })
  repo.git("switch", "--quiet", "--create", "work")
  repo.commit({ server: settings(3000) })
  repo.change({ server: settings(8080), fresh: "brand new\n" })
  const reviewer = await codeReviewer(repo)
  await reviewer.commentOn("server", "listen(host, 19432)", "Keep this", "old")
  await reviewer.commentOn("server", "listen(host, 8080)", "Why?")
  await reviewer.commentOn("fresh", "brand new", "Needed?")
  const standings = async (diffType: DiffType) => {
    const { threads } = await reviewer.call("scope", { diffType })
    expect(threads.map(({ place }) => place?.quote)).toEqual(threads.map(({ anchor }) => anchor?.quote))
    return threads.map(({ place }) => place?.reason ?? place?.state).join(" ")
  }
  expect(await standings("uncommitted")).toBe("uncompared exact exact")
  expect(await standings("last-commit")).toBe("exact uncompared uncompared")
  expect(await standings("staged")).toBe("uncompared uncompared uncompared")
  await reviewer.reload()
  expect(await reviewer.copy()).not.toMatch(/changed or removed|3000/)
  expect(await standings("since-base")).toBe("exact exact exact")

  // An edit is still an edit when the diff type changes with it.
  repo.change({ server: settings(9090), fresh: null })
  const { threads } = await reviewer.call("scope", { diffType: "uncommitted" })
  expect(threads.slice(1).map(({ place }) => [place?.state, place?.reason, place?.quote])).toEqual([
    ["edited", undefined, "listen(host, 9090)"],
    ["outdated", undefined, "brand new"]
  ])
})

test("another diff type is no revision until something is edited, and a verdict is about the diff that was seen", async () => {
  const repo = repository(named("staged", "loose"))
  repo.change({ staged: edited("staged", 3) })
  repo.git("add", "--all")
  repo.change({ loose: edited("loose", 3) })
  const reviewer = await codeReviewer(repo, ["--no-wait"])
  const revisionAfter = async (...diffTypes: Array<DiffType>) => {
    for (const diffType of diffTypes) await reviewer.call("scope", { diffType })
    return (await reviewer.reload()).revision
  }
  await reviewer.commentOn("loose", "loose 3", "Why?")
  expect(await revisionAfter("staged", "all", "since-base")).toBe(1)
  await reviewer.send()

  repo.change({ loose: edited("loose", 3, 20) })
  await repo.run(["review", "--no-wait"])
  expect(await revisionAfter("staged", "uncommitted", "since-base")).toBe(2)
  expect(reviewer.view).toMatchObject({ diff: { since: 1 }, threads: [{ place: { state: "exact" } }] })
  expect(await reviewer.call("changes", { from: 1, to: 2 })).toMatchObject({
    notices: [],
    files: [
      { path: "loose", additions: 1 },
      { path: "staged", course: "unchanged" }
    ]
  })

  // The command asks for its own diff type again, which is no edit either.
  await revisionAfter("staged")
  await repo.run(["review", "--no-wait"])
  expect(await revisionAfter()).toBe(2)
  repo.change({ loose: edited("loose", 3, 20, 25) })
  expect(await revisionAfter("uncommitted")).toBe(3)

  // Another tab switches, and this one has not heard of it yet.
  await reviewer.call("scope", { diffType: "all" })
  await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
  await revisionAfter("since-base")
  expect((await reviewer.approve()).outcome?.decision).toBe("approved")
})

test("a reply is said to have changed nothing only while the code stands as at the feedback that it answers", async () => {
  const repo = repository(named("back", "left", "grown", "twice"))
  const first = { back: edited("back", 3), left: edited("left", 3), grown: edited("grown", 3) }
  repo.change({ ...first, twice: edited("twice", 3) })
  const reviewer = await codeReviewer(repo)
  await reviewer.commentOn("back", "back 3", "Restore it", "old")
  await reviewer.commentOn("left", "left 3", "Restore it", "old")
  await reviewer.commentOn("grown", "grown 3!", "Say why")
  await reviewer.commentOn("twice", "twice 3!", "Louder")
  const remarksAfter = async (work: Parameters<typeof repo.change>[0], ...threads: Array<number>) => {
    await reviewer.send()
    repo.change(work)
    for (const n of threads) await repo.run(["reply", reviewer.opened.id, String(n), "Done"])
    await repo.run(["wait", reviewer.opened.id])
    await repo.run(["review", "--no-wait"])
    const view = await reviewer.reload()
    return view.threads.map((thread) => [
      thread.place?.state,
      unchangedRemark(thread, repliesTo(view, thread).at(-1), view.revision)?.replace("The agent replied, but ", "")
    ])
  }
  const grown = first.grown.replace("3!", "3! // and more")
  const twice = edited("twice", 3).replace("3!", "33!")
  expect(await remarksAfter({ ...named("back"), grown, twice }, 1, 2, 3, 4)).toEqual([
    ["exact", undefined],
    ["exact", "this file has not changed."],
    ["exact", undefined],
    ["edited", undefined]
  ])
  await reviewer.reply(4, "Louder still")
  expect((await remarksAfter({}, 4))[3]).toEqual(["edited", "this text has not changed since your last feedback."])
  expect(reviewer.view.lastLook).toBe(reviewer.view.revision)

  await reviewer.reply(4, "Please")
  await remarksAfter({ twice: numbered("twice") })
  const { revisions, lastLook = 0 } = reviewer.view
  expect(revisionName(revisions, lastLook)).toBe("Round 3")
})

const PATCH = "--- a/a.ts\n+++ b/a.ts\n@@ -40,2 +40,2 @@\n keep\n-before\n+after\n"

test("two versions of a bare patch are compared by their hunks", async () => {
  const box = sandbox({ "fix.patch": PATCH })
  const work = () => box.write("fix.patch", PATCH.replace("+after", "+later"))
  const { files, commentOn } = await roundTwo(box, work, ["--patch-file", "fix.patch"])
  expect(files).toEqual({ "a.ts": "modified | -after | +later" })
  expect(await commentOn("a.ts", "later")).toMatchObject({ state: "exact", startLine: 41 })
})

test("a page's first look at the disk makes no diff, and still sees what happened since the command read it", async () => {
  const repo = repository(named("a", "dir/b"))
  repo.change({ a: "edited\n", "dir/new": "new\n" })
  const log = repo.write("~/git.log", "")
  const env = repo.gitBehind(`echo "$*" >> "${log}"; exec`)
  const reviewer = await codeReviewer(repo, [], { env })
  const look = async () => (await reviewer.call("disk", { stamp: "" }))?.changes.map(({ path }) => path)
  repo.write("~/git.log", "")
  expect(await look()).toEqual([])
  expect(readFileSync(log, "utf8")).toMatch(/^(?!.*diff-index).* status /s)
  repo.change({ "dir/new": null })
  expect(await look()).toEqual(["dir/new"])
})

test("an edit inside a submodule is announced, stops Approve, is counted, and voids an approval", async () => {
  const box = repository({ a: numbered("a") })
  box.git("clone", ".", "../library")
  box.git("submodule", "add", "../library", "library")
  box.commit()
  box.change({ "library/a": edited("a", 5) })
  const reviewer = await codeReviewer(box, ["--no-wait"])
  const { stamp = "" } = (await reviewer.call("disk", { stamp: "" })) ?? {}
  box.change({ "library/a": edited("a", 5, 20) })
  expect(await reviewer.call("disk", { stamp })).toMatchObject({ changes: [{ path: "library/a" }] })
  await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
  expect((await reviewer.call("changes", { from: 1, to: 2 })).files).toMatchObject([
    { path: "library/a", additions: 1 }
  ])
  await reviewer.reload()
  await reviewer.approve()
  box.write("library/new", "new\n")
  expect(await box.run(["wait", reviewer.opened.id])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining("library/new")
  })
})

test("text that was cut down in one revision and put back in the next has its whole thread again", async () => {
  const [kept, cut] = ["Sail at dawn through the northern channel.", "Then anchor for the night."]
  const box = sandbox({ "plan.md": `# Voyage\n\n${kept} ${cut}\n\nRest.\n` })
  const reader = await person(await box.open(["annotate", "plan.md", "--no-wait"]))
  await reader.comment("Why?", { quote: `${kept} ${cut}` })
  const placeAfter = async (text: string) => {
    box.write("plan.md", text)
    return (await reader.reload()).threads[0].place
  }
  expect(await placeAfter(`# Voyage\n\n${kept}\n\nRest.\n`)).toMatchObject({ state: "edited", quote: kept })
  expect(await placeAfter(`# Trip\n\n${kept} ${cut}\n\nRest.\n`)).toMatchObject({ state: "exact" })
})
