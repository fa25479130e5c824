import { computed, signal } from "@preact/signals"
import type { Decision } from "../../domain/review/events.ts"
import { attaching } from "./attachments.ts"
import { expectChange, seekChange } from "./awaitedChange.ts"
import { call, Refusal } from "./call.ts"
import { seenRevision, seenSnapshot } from "./documents.ts"
import { hasFeedback } from "./editing.ts"
import { dialog, isDockOpen } from "./layout.ts"
import { awaitRevision, lookedAt } from "./lookedAt.ts"
import { activeKey, blockingThreads, heldBox } from "./notes.ts"
import { flushOrFail, takeOverFromOtherTabs } from "./outbox.ts"
import { preferences } from "./preferences.ts"
import { accept, view } from "./review.ts"
import { complain, dismissToast } from "./toasts.ts"

export const isDeciding = signal(false)

/** How the agent is to go on after an approval: as the person last chose, if this host offers that. */
export const approvalChoice = computed((): string | undefined => {
  const { choices = [] } = view.value.request
  return (choices.find(({ id }) => id === preferences.value.choice) ?? choices[0])?.id
})

/** The server makes the feedback from what it has stored, open boxes included. */
export const storeEverything = (): Promise<void> => {
  takeOverFromOtherTabs()
  return attaching.then(flushOrFail)
}

/** A verdict that ends the review asks first, unless `despite` names every open blocking thread. */
export const decide = async (decision: Decision, despite: ReadonlyArray<string> = []): Promise<void> => {
  if (isDeciding.peek()) return
  const { request, verdicts } = view.peek()
  // At a gate, an empty Done may pass too.
  const mayPass = decision === "approved" || (decision === "annotated" && !hasFeedback.peek())
  if (mayPass && blockingThreads.peek().some(({ key }) => !despite.includes(key))) {
    dialog.value = { kind: "blocking", decision }
    return
  }
  const click = {
    decision,
    despite,
    choice: approvalChoice.peek(),
    request: request.id,
    revision: mayPass ? lookedAt() : seenRevision.peek(),
    snapshot: seenSnapshot.peek(),
    verdicts
  }
  isDeciding.value = true
  try {
    heldBox.value = undefined
    const foundWords = takeOverFromOtherTabs()
    await storeEverything()
    if (foundWords && decision === "approved")
      throw new Error("Another tab had words that were not saved yet. They are here now. Look, then decide again.")
    const forget = expectChange()
    accept(await call("decide", click))
    forget()
    activeKey.value = undefined
    isDockOpen.value = false
    dismissToast()
  } catch (error) {
    if (error instanceof Refusal && error.tag === "OutOfDate") {
      seekChange(click.revision, { request: click.request })
      awaitRevision(click.revision, click.request)
    }
    complain(error)
  } finally {
    isDeciding.value = false
  }
}
