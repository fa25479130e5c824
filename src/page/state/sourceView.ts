import type { Shown } from "./documents.ts"
import { keptSignal } from "./kept.ts"
import { noteRead } from "./places.ts"

/** Whether Markdown and HTML files are shown as they are written. */
export const wantsSource = keptSignal("source", false)

const toggleSource = (): void => {
  wantsSource.value = !wantsSource.peek()
}

export const SOURCE_COMMAND = { label: "Show or hide the source", keys: ["v"], run: toggleSource }

export const showSourceAt = ({ path, hash }: Shown, offset: number): void => {
  noteRead(path, { hash, place: { offset, top: innerHeight / 3 } })
  wantsSource.value = true
}
