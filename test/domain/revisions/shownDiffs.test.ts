import { expect, test } from "vitest"
import { PLAIN } from "../../../src/domain/review/request.ts"
import { replay } from "../../../src/domain/review/review.ts"
import { diffViewOf, endsOf } from "../../../src/domain/revisions/shownDiffs.ts"

test("a log of the first release, where each switch was a revision, keeps the numbers that its verdicts name", () => {
  const source = (diffType: string) => ({ type: "git", root: "/repo", diffType })
  const compared = (snapshot: string, type: string) => ({
    type: "compared",
    snapshot,
    compared: "",
    source: source(type)
  })
  const requested = (id: string) => ({
    type: "requested",
    request: { id, mode: PLAIN, collector: "command", prompts: {}, hostNames: [] },
    subject: { kind: "diff", title: "repo", diff: source("since-base") }
  })
  const verdict = {
    request: "first",
    decision: "annotated",
    by: "person",
    revision: 3,
    comments: [],
    feedback: "Again"
  }
  const events = [
    requested("first"),
    ...[compared("a", "since-base"), compared("b", "staged"), compared("a", "since-base")],
    { type: "decided", verdict },
    ...[compared("c", "since-base"), requested("second")]
  ]
  const review = replay({ format: 1, id: "pn-000000", secret: "" }, [{ at: 0, events }])
  expect(review.revision).toBe(4)
  expect(diffViewOf(review)).toMatchObject({ snapshot: "c", since: 3 })
  expect(endsOf(review, { from: 2, to: 4 })).toMatchObject({ earlier: { snapshot: "b" }, later: { snapshot: "c" } })
})
