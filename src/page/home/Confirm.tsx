import { signal } from "@preact/signals"
import { useLayoutEffect, useRef } from "preact/hooks"
import type { HomeEntry } from "../../domain/review/homeEntry.ts"
import { reviewLabel } from "../../domain/review/reviewLabel.ts"
import { joined, plural } from "../../domain/text/text.ts"
import { complain } from "../state/toasts.ts"
import { Button } from "../ui/Button.tsx"
import { call, entries } from "./entries.ts"

type Action = "close" | "forget"

const asked = signal<{ readonly action: Action; readonly id: string } | undefined>(undefined)

export const canClose = ({ turn }: HomeEntry): boolean => turn === "person"

export const ask = (action: Action, entry: HomeEntry): void => {
  if (action === "forget" || canClose(entry)) asked.value = { action, id: entry.id }
}

const WORDS: Record<Action, { readonly verb: string; readonly effect: (entry: HomeEntry) => string }> = {
  close: {
    verb: "Close",
    effect: () => "The agent stops waiting, and nothing is approved. Your drafts are kept."
  },
  forget: {
    verb: "Forget",
    effect: ({ turn, drafts }) =>
      joined(" ", [
        "Everything that is stored for it is deleted for good. Your files are not touched.",
        drafts > 0 && `It holds ${plural(drafts, "comment")} that you have not sent.`,
        turn === "uncollected" && "The agent has not collected your verdict.",
        turn === "person" && "An agent that waits for it gets an error."
      ])
  }
}

const Question = ({ action, entry }: { readonly action: Action; readonly entry: HomeEntry }) => {
  const ref = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => ref.current?.showModal(), [])
  const { verb, effect } = WORDS[action]
  const confirm = (): void => {
    ref.current?.close()
    call(action, { id: entry.id }).catch(complain)
  }
  const forgetQuestion = (): void => {
    asked.value = undefined
  }
  return (
    <dialog ref={ref} aria-labelledby="question" aria-describedby="effect" onClose={forgetQuestion}>
      <h2 id="question">
        {verb} <bdi>{reviewLabel(entry.title, entry)}</bdi>?
      </h2>
      <p id="effect">{effect(entry)}</p>
      <div class="answers">
        <Button label="Cancel" onClick={() => ref.current?.close()} />
        <Button label={`${verb} review`} class="primary" onClick={confirm} />
      </div>
    </dialog>
  )
}

/** Rows move by themselves, so a click or a key only asks, and the question names the review. */
export const Confirm = () => {
  const entry = entries.value.get(asked.value?.id ?? "")
  return asked.value && entry ? <Question key={entry.id} action={asked.value.action} entry={entry} /> : null
}
