// Usage: node bench/following.mjs [REVISION_FILE...]
//
// How well threads follow their text: through generated edits, or through real revisions given oldest first.
import { readFileSync } from "node:fs"
import { diffLines } from "diff"
import { follower, generatedCodeRevision, generatedRevision } from "./support/following.mjs"

const tally = {}
const count = (fate, result) => {
  tally[fate] ??= {}
  tally[fate][result] = (tally[fate][result] ?? 0) + 1
}

const generated = (kind, revisionOf) => {
  for (let seed = 1; seed <= 1000; seed++) {
    const { before, after, threads } = revisionOf(seed)
    const follow = follower(before, after)
    for (const { span, truth, fate } of threads) {
      const { found } = follow(span)
      const isWrong = found && (!truth || found.start >= truth.end || found.end <= truth.start)
      count(`${kind}: ${fate}`, !found ? "outdated" : isWrong ? "wrong" : "found")
    }
  }
}

// A thread on every few words. Where a line diff calls their line unchanged, that gives the right answer.
const real = (before, after) => {
  const follow = follower(before, after)
  let [from, to] = [0, 0]
  for (const { added, removed, value } of diffLines(before, after)) {
    for (const { index, 0: quote } of added ? [] : value.matchAll(/[A-Za-z]\S*( \S+){1,4}/g)) {
      const { found } = follow({ start: from + index, end: from + index + quote.length })
      if (removed) count("on a changed line", found?.state ?? "outdated")
      else count("survives", !found ? "outdated" : found.start === to + index ? "found" : "wrong")
    }
    if (!added) from += value.length
    if (!removed) to += value.length
  }
}

const texts = process.argv.slice(2).map((file) => readFileSync(file, "utf8"))
if (texts.length === 0) {
  generated("prose", (seed) => generatedRevision(seed, 80, 25, 100))
  generated("code", (seed) => generatedCodeRevision(seed, 12, 10))
}
for (const [index, text] of texts.slice(1).entries()) real(texts[index], text)
console.table(tally)
