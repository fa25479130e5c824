import { cpSync } from "node:fs"
import { expect, test } from "vitest"
import { codeReviewer } from "../../support/codeReviewer.ts"
import { expectFailure } from "../../support/commands.ts"
import { repository } from "../../support/repository.ts"
import { sandbox } from "../../support/sandbox.ts"

test("a code review's export has its threads, their weights and the person's own edits", async () => {
  const repo = repository({ "a_b.ts": "one\n" })
  repo.change({ "a_b.ts": "one\ntwo\nthere\n" })
  const reviewer = await codeReviewer(repo)
  const { hash } = await reviewer.side("a_b.ts")
  const on = (start, quote) => ({
    type: "text" as const,
    path: "a_b.ts",
    side: "new" as const,
    hash,
    start,
    end: start + quote.length,
    quote
  })
  await reviewer.save({ kind: "comment", body: "Why two?", weight: "question", anchor: on(4, "two") })
  await reviewer.apply({ key: "typo", kind: "replace", body: "three", anchor: on(8, "there") })
  await reviewer.send()
  const { stdout } = await repo.run(["export", reviewer.view.id])
  expect(stdout).toContain("- Project: root, on main\n")
  expect(stdout).toContain("- a_b.ts, line 2\n- Side: new (after the change)\n\n```\ntwo\n```")
  expect(stdout).toContain("**Reviewer, round 1: Question**\n\n> Why two?\n")
  expect(stdout).toContain("- a_b.ts, line 3\n\n```\n-there\n+three\n```\n\n### Verdict: sent 1 comment\n")
  expectFailure(await repo.run(["export", "pn-000000"]), 1, "No such review")
})

test("a released store's review is exported with its image, though its files are gone", async () => {
  const box = sandbox()
  cpSync(new URL("../../fixtures/store-1", import.meta.url), box.dataDir, { recursive: true })
  const { stdout } = await box.run(["export", "pn-07b6aa", "--html"])
  expect(stdout).toMatch(/Round 1.*Why dawn\? 港.*The tide turns at six.*Round 2.*<img src="data:image\/png;base64,/s)
  expect(stdout).not.toContain(box.dataDir)
})
