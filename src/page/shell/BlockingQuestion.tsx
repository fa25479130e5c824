import { useLayoutEffect, useMemo } from "preact/hooks"
import type { Decision } from "../../domain/review/events.ts"
import { hasFeedback } from "../state/editing.ts"
import { blockingThreads } from "../state/notes.ts"
import { view } from "../state/review.ts"
import { goToNote } from "../state/stage.ts"
import { decide } from "../state/verdict.ts"
import { restVerdictButtons } from "../state/verdictRest.ts"
import { ThreadRow } from "../threads/ThreadRow.tsx"
import { VerdictButton } from "./VerdictButton.tsx"

/** Asks before a verdict that would end the review over open blocking threads, and names them. */
export const BlockingQuestion = ({ decision, close }: { readonly decision: Decision; readonly close: () => void }) => {
  const { request, revision, verdicts, consequences } = view.value
  const threads = blockingThreads.value
  const keys = threads.map(({ key }) => key)
  const isApproval = decision === "approved"
  const consequence = isApproval ? consequences.approveWithNotes : consequences.done

  // The click that raised the question, or one aimed at an earlier list of threads, must not answer it.
  useLayoutEffect(restVerdictButtons, [keys.join()])

  const occasion = [request.id, revision, verdicts, hasFeedback.value, keys.length > 0].join()
  const askedOn = useMemo(() => occasion, [])
  useLayoutEffect(() => void (occasion !== askedOn && close()), [occasion])

  const after = (act: () => unknown) => (): void => {
    close()
    act()
  }
  return (
    <div class="blocking-question">
      <ul class="thread-rows">
        {threads.map((thread) => (
          <ThreadRow key={thread.key} thread={thread} onChosen={after(() => goToNote(thread))} />
        ))}
      </ul>
      <p>{consequence.detail}</p>
      <div class="answers">
        <button type="button" autofocus onClick={close}>
          Go back
        </button>
        <VerdictButton consequence={consequence} class="primary" onChosen={after(() => decide(decision, keys))}>
          {isApproval ? "Approve anyway" : "End the review anyway"}
        </VerdictButton>
      </div>
    </div>
  )
}
