import { useSignal } from "@preact/signals"
import { ChevronDown, ChevronUp, GitCompareArrows } from "lucide-preact"
import { revisionName } from "../../../../domain/review/history.ts"
import { plural } from "../../../../domain/text/text.ts"
import { isUpToDate } from "../../../state/disk.ts"
import { seenRevision } from "../../../state/documents.ts"
import { view } from "../../../state/review.ts"
import { toggle } from "../../../state/signals.ts"
import { Button, IconButton } from "../../../ui/Button.tsx"
import { RevisionPicker } from "../../../ui/RevisionPicker.tsx"
import { choose, comparedFrom, comparedTo, isUnchanged } from "./choice.ts"
import {
  changeCounts,
  hasDifferingTexts,
  hasOwnView,
  isComparing,
  isPageWithSameSource,
  markCounts,
  problem,
  showsMarks,
  toggleMarks
} from "./compared.ts"
import { FileChanges } from "./FileChanges.tsx"
import { current, step } from "./stepping.ts"

const sum = (counts: Iterable<number>): number => [...counts].reduce((total, count) => total + count, 0)

const Summary = () => {
  const { revisions, unchangedSince, documents, isCompared } = view.value
  const counts = changeCounts.value
  const total = sum(counts.values())
  const [from, to] = [comparedFrom.value, comparedTo.value].map((n) => revisionName(revisions, n).toLowerCase())
  const isLatest = comparedTo.value === seenRevision.value
  const period = isUnchanged.value
    ? `since round ${unchangedSince}`
    : isLatest
      ? `since ${from}`
      : `from ${from} to ${to}`
  if (!isCompared) return <>A live app is shown as it runs now. It is not compared with earlier rounds.</>
  if (problem.value) return <>{problem.value}</>
  if (isComparing.value) return <>Comparing…</>
  // The HTML may have changed in what the conversion drops.
  const where =
    documents.some(({ convertedFrom }) => convertedFrom) && !isUnchanged.value ? " in the converted text" : ""
  const sameness = hasDifferingTexts.value
    ? "Only spacing or numbering changed"
    : isUpToDate.value || !isLatest
      ? `Nothing changed${where}`
      : "No change is shown yet"
  return (
    <>
      <strong>{total > 0 ? plural(total, "change") : sameness}</strong>
      {total > 0 && (documents.length > 1 || counts.size > 1) && ` in ${plural(counts.size, "file")}`} {period}
      {!isLatest && ". Comments are written on the latest text."}
    </>
  )
}

const Stepper = () => {
  const counts = [...changeCounts.value]
  const { path, index = 0 } = current.value ?? {}
  const file = counts.findIndex(([other]) => other === path)
  const upTo = (end: number): number => sum(counts.slice(0, end).map(([, count]) => count))
  return (
    <span class="stepper">
      <IconButton label="Previous change" icon={ChevronUp} onClick={() => step(-1)} />
      <button type="button" aria-label="Next change" title="Next change (n)" onClick={() => step(1)}>
        <ChevronDown />
        <span class="wide-only">Next change</span>
        <kbd class="wide-only">n</kbd>
      </button>
      <span class="position" role="status">
        {file >= 0 && `${upTo(file) + index + 1} of ${upTo(counts.length)}`}
      </span>
    </span>
  )
}

const Bar = () => {
  const { revisions, lastLook } = view.value
  const isPicking = useSignal(false)
  const hasChanges = changeCounts.value.size > 0
  const [marked, plain] = hasOwnView.value ? ["Source changes", "Page"] : ["Changes", "Plain"]
  const mode = (label: string, isOn: boolean) => (
    <Button
      label={label}
      aria-pressed={isOn}
      title="Show or hide the changes (c)"
      onClick={() => isOn || toggleMarks()}
    />
  )
  return (
    <section class="changes-bar" aria-label="Changes" data-picking={isPicking.value}>
      <span class="summary" role="status">
        <Summary />
      </span>
      {hasChanges && <Stepper />}
      {seenRevision.value > 1 && (
        <IconButton
          class="more"
          label="Choose what to compare"
          icon={GitCompareArrows}
          aria-pressed={isPicking.value}
          onClick={() => toggle(isPicking)}
        />
      )}
      {seenRevision.value > 1 && (
        <RevisionPicker
          revisions={revisions.slice(0, seenRevision.value)}
          lastLook={lastLook}
          from={comparedFrom.value}
          to={comparedTo.value}
          onPick={(pair) => choose({ ...pair, isPlain: false })}
        />
      )}
      {(markCounts.value.size > 0 || (hasOwnView.value && showsMarks.value)) && !isPageWithSameSource.value && (
        <span class="modes">
          {mode(marked, showsMarks.value)}
          {mode(plain, !showsMarks.value)}
        </span>
      )}
    </section>
  )
}

/** Says what changed since when, and leads through it. */
export const ChangesBar = () => (
  <>
    <Bar />
    <FileChanges />
  </>
)
