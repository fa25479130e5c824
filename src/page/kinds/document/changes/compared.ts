import { computed, signal } from "@preact/signals"
import { hashAt } from "../../../../domain/review/history.ts"
import type { Document } from "../../../../domain/review/subject.ts"
import type { Changes } from "../../../../domain/revisions/changes.ts"
import { fileChangesBetween } from "../../../../domain/revisions/fileChanges.ts"
import type { Span } from "../../../../domain/text/lines.ts"
import { messageOf } from "../../../../domain/text/text.ts"
import { type Shown, seenRevision, shown } from "../../../state/documents.ts"
import { view } from "../../../state/review.ts"
import { computedData } from "../../../state/signals.ts"
import { complain } from "../../../state/toasts.ts"
import { ownViewOf } from "../ownViews.tsx"
import { readied } from "../shownText.ts"
import { choose, comparedFrom, comparedTo, isUnchanged, wantsPlain } from "./choice.ts"
import { compare } from "./compare.ts"

/** A document as it was in the later revision, and the hash of its text in the earlier. */
interface Pair {
  readonly document: Document
  readonly before: string
}

const keyOf = ({ before, document }: Pair): string => `${before} ${document.hash} ${document.path}`

const pairs = computedData((): ReadonlyArray<Pair> => {
  const { documents, texts } = view.value
  const all = documents.map((document) => ({
    document: { ...document, hash: hashAt(texts, document.path, comparedTo.value) ?? document.hash },
    before: hashAt(texts, document.path, comparedFrom.value) ?? document.hash
  }))
  return isUnchanged.value ? [] : all.filter(({ before, document }) => before !== document.hash)
})

const results = signal<ReadonlyMap<string, Changes>>(new Map())
export const problem = signal<string | undefined>(undefined)

/** Compares every pair, and the one on the screen first. */
export const comparePairs = (): void => {
  const isShown = ({ document }: Pair): number => Number(document.path === shown.peek()?.path)
  problem.value = undefined
  for (const pair of pairs.value.toSorted((a, b) => isShown(b) - isShown(a)))
    compare(pair.before, pair.document).then(
      (changes) => {
        results.value = new Map(results.peek()).set(keyOf(pair), changes)
      },
      (error) => {
        problem.value = messageOf(error)
      }
    )
}

export const isComparing = computed(
  () => seenRevision.value < view.value.revision || pairs.value.some((pair) => !results.value.has(keyOf(pair)))
)

/** The number of marked changes in each document that differs, by its path, in the review's order. */
export const markCounts = computed(
  (): ReadonlyMap<string, number> =>
    new Map(
      pairs.value
        .map((pair) => [pair.document.path, results.value.get(keyOf(pair))?.changes.length ?? 0] as const)
        .filter(([, count]) => count > 0)
    )
)

const historyLength = computed(() => view.value.fileChanges.length)

export const fileChanges = computed(() =>
  historyLength.value === 0 || isUnchanged.value
    ? []
    : fileChangesBetween(view.peek().fileChanges, { from: comparedFrom.value, to: comparedTo.value })
)

/** The number of changes in each file that has any. One that has changed and has no marks counts once. */
export const changeCounts = computed(
  (): ReadonlyMap<string, number> =>
    new Map([
      ...markCounts.value,
      ...fileChanges.value.flatMap(({ path }) => (markCounts.value.has(path) ? [] : [[path, 1] as const]))
    ])
)

/** Texts can differ and have no change to mark, as when a paragraph was reflowed. */
export const hasDifferingTexts = computed(() => pairs.value.length > 0)

export const changesIn = ({ path, hash }: Document): Changes | undefined => {
  const pair = pairs.value.find(({ document }) => document.path === path && document.hash === hash)
  return pair && results.value.get(keyOf(pair))
}

/** Nothing if the document is the same in both revisions. */
export const earlierHashOf = (path: string): string | undefined =>
  pairs.value.find(({ document }) => document.path === path)?.before

/** What is on the screen instead of the present text, while two earlier revisions are compared. */
export const earlierShown = signal<Shown | undefined>(undefined)

const wantedHash = computed(() => shown.value && hashAt(view.value.texts, shown.value.path, comparedTo.value))

export const showEarlierText = (): void => {
  const [present, hash] = [shown.value, wantedHash.value]
  if (!present || !hash || hash === present.hash) earlierShown.value = undefined
  else
    readied({ ...present, hash }, earlierShown.peek() ?? present).then((earlier) => {
      if (present === shown.peek() && hash === wantedHash.peek()) earlierShown.value = earlier
    }, complain)
}

export const onScreen = computed(() => earlierShown.value ?? shown.value)

export const hasOwnView = computed(() => ownViewOf(shown.value) !== undefined)

export const isPageWithSameSource = computed(
  () => hasOwnView.value && !pairs.value.some(({ document }) => document.path === shown.value?.path)
)

/** A web page is shown running unless its source has changes and they are asked for. */
export const showsMarks = computed(() => !isPageWithSameSource.value && !(wantsPlain.value ?? hasOwnView.value))

export const toggleMarks = (): void => choose(showsMarks.peek() ? { isPlain: true, to: undefined } : { isPlain: false })

export const shownChanges = computed(
  (): ReadonlyArray<Span> => (onScreen.value && changesIn(onScreen.value)?.changes) ?? []
)
