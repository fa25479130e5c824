import { type RevisionPair, revisionName } from "../../../domain/review/history.ts"
import { capitalised, joined, numeral, plural } from "../../../domain/text/text.ts"
import { view } from "../../state/review.ts"
import { Banner } from "../../ui/Banner.tsx"
import { Commits } from "./commits/Commits.tsx"
import { Counts } from "./FileHead.tsx"
import { hidesWhitespace } from "./options.ts"
import { PlanName, PlanProblem } from "./plan/PlanControls.tsx"
import { PullConversation } from "./pull/slots.tsx"
import { RoundsPicker } from "./RoundsBar.tsx"
import { lastLook } from "./rounds.ts"
import { OtherWorktrees } from "./Scope.tsx"
import { comparison } from "./shownComparison.ts"

const periodOf = ({ from, to }: RevisionPair): string => {
  const { revisions, revision } = view.value
  const [first, second] = [from, to].map((n) => revisionName(revisions, n).toLowerCase())
  if (to !== revision) return `from ${first} to ${second}`
  return from === to || from === lastLook.value ? "since your last look" : `since ${first}`
}

/** Says what is compared, and what that leaves out. */
export const Summary = () => {
  const { compared, changed, notices, pair } = comparison.value
  const changes = changed.map(({ change }) => change)
  const sum = (name: "additions" | "deletions"): number => changes.reduce((total, change) => total + change[name], 0)
  const generated = changes.filter((change) => change.generated).length
  const title = pair
    ? `${changes.length > 0 ? "Changes" : "No file in this diff changed"} ${periodOf(pair)}`
    : capitalised(compared)
  return (
    <div class="diff-summary">
      <p>
        <strong>{title}</strong>
        {changes.length > 0 && (
          <span>
            {joined(" · ", [
              plural(changes.length, "file"),
              generated > 0 && `${numeral(generated)} generated`,
              hidesWhitespace.value && "whitespace changes hidden"
            ])}
          </span>
        )}
        <Counts additions={sum("additions")} deletions={sum("deletions")} />
        <RoundsPicker />
        <PlanName />
      </p>
      <PlanProblem />
      {pair && pair.to < view.value.revision && (
        <Banner tone="info">This is not the latest revision. Comments and your verdict go to the latest.</Banner>
      )}
      {notices.map((notice) => (
        <Banner key={notice} tone="warning">
          {notice}
        </Banner>
      ))}
      <OtherWorktrees />
      <Commits />
      <PullConversation />
    </div>
  )
}
