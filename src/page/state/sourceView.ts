import type { Shown } from "./documents.ts"
import { keptSignal } from "./kept.ts"
import { noteRead } from "./places.ts"
import { toggle } from "./signals.ts"

/** Whether Markdown and HTML files are shown as they are written. */
export const wantsSource = keptSignal("source", false)

export const SOURCE_COMMAND = { label: "Show or hide the source", keys: ["v"], run: () => toggle(wantsSource) }

export const showSourceAt = ({ path, hash }: Shown, offset: number): void => {
  noteRead(path, { hash, place: { offset, top: innerHeight / 3 } })
  wantsSource.value = true
}
