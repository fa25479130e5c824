import { ArrowRight } from "lucide-preact"
import { type Revision, type RevisionPair, revisionName } from "../../domain/review/history.ts"
import "./revisionPicker.css"

interface Props extends RevisionPair {
  readonly revisions: ReadonlyArray<Revision>
  readonly lastLook: number | undefined
  readonly onPick: (pair: RevisionPair) => void
}

/** Chooses any two revisions. The other side gives way, so that every choice is a comparison. */
export const RevisionPicker = ({ revisions, lastLook, from, to, onPick }: Props) => {
  const remark = (n: number): string => (n === revisions.length ? " (latest)" : n === lastLook ? " (last look)" : "")
  const side = (label: string, value: number, choices: ReadonlyArray<Revision>, pair: (n: number) => RevisionPair) => (
    <select
      aria-label={label}
      title={label}
      value={value}
      onChange={({ currentTarget }) => onPick(pair(Number(currentTarget.value)))}
    >
      {choices.map(({ n }) => (
        <option key={n} value={n}>
          {revisionName(revisions, n) + remark(n)}
        </option>
      ))}
    </select>
  )
  return (
    <span class="revision-picker">
      {side("Compare from", from, revisions.slice(0, -1), (n) => ({ from: n, to: Math.max(to, n + 1) }))}
      <ArrowRight />
      {side("Compare to", to, revisions.slice(1), (n) => ({ from: Math.min(from, n - 1), to: n }))}
    </span>
  )
}
