import { batch, computed, signal } from "@preact/signals"
import { isRepeat, type Offer, type Preview } from "../../../../domain/forge/preview.ts"
import type { PullVerdict } from "../../../../domain/review/posts.ts"
import { messageOf } from "../../../../domain/text/text.ts"
import { call, Refusal } from "../../../state/call.ts"
import { seenRevision, seenSnapshot } from "../../../state/documents.ts"
import { keptSignal } from "../../../state/kept.ts"
import { dialog } from "../../../state/layout.ts"
import { accept } from "../../../state/review.ts"
import { complain, say } from "../../../state/toasts.ts"
import { storeEverything } from "../../../state/verdict.ts"
import { loadThreads } from "./state.ts"

export const isPosting = signal(false)

/** Nothing while it is being made. It does not follow later edits: the server refuses to post those. */
export const preview = signal<Preview | undefined>(undefined)
export const previewProblem = signal<string | undefined>(undefined)
export const postProblem = signal<string | undefined>(undefined)

export const wantedVerdict = signal<PullVerdict>("comment")

/** The person's ticks, by key. They outlast the dialog and a reload, so that a comment which was left out stays out. */
export const ticks = keptSignal<Readonly<Record<string, boolean | undefined>>>("ticks", {})

/** Whether this tab has yet to hear how its post ended. A reload does not stop the post. */
export const isOutcomeOwed = keptSignal("post under way", false)

export const whyNot = ({ barred, given }: Preview, verdict: PullVerdict): string | undefined =>
  given === verdict ? "You have done that already." : barred[verdict]

export const verdict = computed(() =>
  preview.value && whyNot(preview.value, wantedVerdict.value) ? "comment" : wantedVerdict.value
)

export const isChosen = ({ key, choice }: Offer): boolean =>
  choice !== "barred" && (ticks.value[key] ?? choice === "on")

export const chosen = computed(() => preview.value?.offers.filter(isChosen) ?? [])

export const wouldRepeat = computed(() => isRepeat(preview.value?.unanswered, chosen.value, verdict.value))

/** It is asked anew with each preview. */
export const mayRepeat = signal(false)

let asked = 0
let lastCommit: string | undefined

export const loadPreview = async (): Promise<void> => {
  const mine = ++asked
  batch(() => {
    preview.value = undefined
    previewProblem.value = undefined
    mayRepeat.value = false
  })
  try {
    await storeEverything()
    const made = await call("previewPost", { revision: seenRevision.peek(), snapshot: seenSnapshot.peek() })
    if (mine !== asked) return
    // A verdict that was chosen for one commit is not carried over to a push that arrived behind the dialog.
    if (made.commit !== lastCommit) wantedVerdict.value = "comment"
    lastCommit = made.commit
    preview.value = made
  } catch (error) {
    if (mine === asked) previewProblem.value = messageOf(error)
  }
}

export const startPreview = (): void => {
  if (isPosting.peek()) return
  isOutcomeOwed.value = false
  postProblem.value = undefined
  wantedVerdict.value = "comment"
  void loadPreview()
}

export const post = async (close: () => void): Promise<void> => {
  const shown = preview.peek()
  if (!shown || isPosting.peek()) return
  const offers = chosen.peek().map(({ key, where, text }) => ({ key, where, text }))
  const { account, commit, unanswered } = shown
  const repeats = mayRepeat.peek() ? unanswered?.at : undefined
  const isOpen = (): boolean => dialog.peek()?.kind === "own"
  isPosting.value = true
  isOutcomeOwed.value = true
  postProblem.value = undefined
  try {
    accept(await call("post", { account, commit, verdict: verdict.peek(), offers, repeats }))
    isOutcomeOwed.value = false
    if (isOpen()) close()
    say({ text: `Posted to ${shown.name} as ${account}.` })
  } catch (error) {
    if (error instanceof Refusal) isOutcomeOwed.value = false
    if (!isOpen()) return complain(error)
    postProblem.value = messageOf(error)
    void loadPreview()
  } finally {
    isPosting.value = false
    void loadThreads()
  }
}
