import type { Notice } from "../../domain/agents/notices.ts"

/** Long enough to copy a link. */
const SHOWN_MILLIS = 30_000

export interface Toast {
  readonly message: string
  readonly variant: Notice["level"]
  readonly duration: number
}

export const toastOf = ({ level, text }: Notice): Toast => ({ message: text, variant: level, duration: SHOWN_MILLIS })
