import { signal } from "@preact/signals"
import { messageOf } from "../../domain/text/text.ts"

export interface Toast {
  readonly text: string
  readonly isError?: boolean
  /** The failure that it tells of. */
  readonly cause?: unknown
  readonly action?: { readonly label: string; readonly run: () => void }
}

const READING_MILLIS = 4000

export const toast = signal<Toast | undefined>(undefined)

export const dismissToast = (): void => {
  toast.value = undefined
}

export const say = (next: Toast): void => {
  toast.value = next
  const leave = (): void => void (toast.peek() === next && dismissToast())
  // An error waits for someone who looked away, and leaves when they go on with the page.
  const leaveOnNextClick = (): void =>
    addEventListener("click", ({ target }) => (target as Element).closest(".toast") ?? leave(), {
      capture: true,
      once: true
    })
  setTimeout(next.isError ? leaveOnNextClick : leave, next.action ? 2 * READING_MILLIS : READING_MILLIS)
}

/** Ends a promise chain, so that no failure goes unseen. */
export const complain = (error: unknown): void => say({ text: messageOf(error), isError: true, cause: error })

/** Takes an error off the screen once its cause is gone. */
export const withdrawComplaint = (isOver: (cause: unknown) => boolean): void => {
  const current = toast.peek()
  if (current?.isError && isOver(current.cause)) dismissToast()
}
