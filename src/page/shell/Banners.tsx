import type { ReviewView } from "../../domain/protocol/pageProtocol.ts"
import type { FileChange } from "../../domain/review/inventory.ts"
import { canHaveNextRound } from "../../domain/review/nextRound.ts"
import { baseName } from "../../domain/text/baseName.ts"
import { capitalised, joined, oneLine, plural } from "../../domain/text/text.ts"
import { copy, copyFeedback } from "../state/copying.ts"
import { disk, takeDiskChanges } from "../state/disk.ts"
import { homeLink } from "../state/homeLink.ts"
import { kind } from "../state/kind.ts"
import { moving, stopMoving } from "../state/moving.ts"
import { draftCount } from "../state/notes.ts"
import { view } from "../state/review.ts"
import { Banner } from "../ui/Banner.tsx"
import { Button } from "../ui/Button.tsx"
import { Onward } from "./Onward.tsx"
import { Trouble } from "./Trouble.tsx"

const DISMISSALS = {
  person: "You closed this review.",
  "close-command": "This review was closed from the home or the command line.",
  "closed-tab": "This review was closed with its last tab.",
  terminal: "This plan was approved in the terminal.",
  "newer-request": "A newer request replaced this one."
}

const verdictWords = ({ decision, by, commentCount, leavesOut }: NonNullable<ReviewView["outcome"]>): string => {
  if (decision === "dismissed") return DISMISSALS[by]
  if (leavesOut)
    return `Approved only in part: changes in ${plural(leavesOut, "file")} that were asked for are not approved.`
  if (decision === "approved") return commentCount > 0 ? `Approved with ${plural(commentCount, "note")}.` : "Approved."
  return commentCount > 0 ? `Sent ${plural(commentCount, "comment")}.` : "Done, with no feedback."
}

const nameOf = ({ path }: { readonly path: string }): string => oneLine(baseName(path))

const listed = (names: ReadonlyArray<string>): string =>
  names.length > 3 ? plural(names.length, "file") : names.join(", ")

const Outcome = () => {
  const { id, subject, outcome, uncollected, concluded, request } = view.value
  const words = outcome ? verdictWords(outcome) : "Earlier feedback is stored."
  const { changes } = disk.value
  if (uncollected && outcome?.decision === "approved" && changes.length > 0) {
    return (
      <Banner tone="warning">
        <span>
          <strong>The approval no longer holds.</strong>{" "}
          {changes[0]?.problem ?? `${listed(changes.map(nameOf))} changed before the agent collected it.`}
        </span>
      </Banner>
    )
  }
  if (uncollected) {
    return (
      <Banner tone="warning">
        <span>
          <strong>{words}</strong> Nobody has collected it yet. The agent can get it with{" "}
          <code>plannotator wait {id}</code>
        </span>
        <Button label="Copy command" onClick={() => copy(`plannotator wait ${id}`)} />
        {outcome?.commentCount !== 0 && <Button label="Copy" onClick={copyFeedback} />}
        <Onward />
      </Banner>
    )
  }
  if (!outcome) return null
  if (request.choices && outcome.by === "person" && outcome.decision !== "approved" && outcome.commentCount === 0)
    return (
      <Banner tone="info">
        {words} The plan is not approved: decide in the terminal.
        <Onward />
      </Banner>
    )
  const again = homeLink.value
    ? "The next version will appear here and on the home."
    : "Keep this tab open: the next version will appear here."
  const next = concluded
    ? "You can close this tab."
    : canHaveNextRound(subject)
      ? again
      : "Any replies will appear here."
  return (
    <Banner tone={outcome.decision === "dismissed" || outcome.leavesOut ? "info" : "good"}>
      <span>
        <strong>{words}</strong>{" "}
        {outcome.decision === "dismissed"
          ? "Your drafts are kept, and you can still send them."
          : `The agent has collected it. ${next}`}
      </span>
      <Onward />
    </Banner>
  )
}

const DiskNotice = () => {
  const { changes } = disk.value
  if (changes.length === 0 || view.value.concluded) return null
  const named = (wanted: FileChange["what"]): ReadonlyArray<string> =>
    changes.filter(({ what, problem }) => what === wanted && !problem).map(nameOf)
  const edited = named("edited")
  const news = joined(" ", [
    edited.length > 0 && (kind.changeNotice() ?? `A newer version of ${listed(edited)} is on disk.`),
    ...(["added", "removed", "renamed"] as const).map(
      (what) => named(what).length > 0 && `${capitalised(what)}: ${listed(named(what))}.`
    )
  ])
  return (
    <Banner tone="info">
      <span>{news || changes[0]?.problem}</span>
      {news && <Button label="Show it" onClick={takeDiskChanges} />}
    </Banner>
  )
}

export const Banners = () => {
  const { request, concluded } = view.value
  return (
    <>
      <Trouble />
      <Outcome />
      <DiskNotice />
      {moving.value && (
        <Banner tone="info">
          Select the text that comment {moving.value.n} should point at.
          <Button label="Leave it where it is" onClick={stopMoving} />
        </Banner>
      )}
      {!request.carriesNotes && draftCount.value > 0 && !concluded && (
        <Banner tone="info">
          This hook cannot carry notes with an approval. To get your comments to the agent, send them as feedback.
        </Banner>
      )}
    </>
  )
}
