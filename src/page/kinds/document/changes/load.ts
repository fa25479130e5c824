import { effect, signal } from "@preact/signals"
import type { Command } from "../../../state/commands.ts"
import { lookAtDisk } from "../../../state/disk.ts"
import { complain } from "../../../state/toasts.ts"
import { hasHistory } from "./choice.ts"

/** The part of the page that shows what changed. A first round never loads it. */
export const changesPage = signal<typeof import("./index.ts") | undefined>(undefined)

const load = async (): Promise<void> => {
  const module = await import("./index.ts")
  if (changesPage.peek()) return
  module.start()
  changesPage.value = module
}

export const loadChangesWhenNeeded = (): void => {
  // A later round says at once what has changed, and that has to include what is not yet taken in.
  if (hasHistory.peek()) void lookAtDisk()
  effect(() => void (hasHistory.value && load().catch(complain)))
}

export const CHANGE_COMMANDS: ReadonlyArray<Command> = [
  { label: "Next change", keys: ["n"], run: () => changesPage.peek()?.step(1) },
  { label: "Previous change", keys: ["p"], run: () => changesPage.peek()?.step(-1) },
  { label: "Show or hide the changes", keys: ["c"], run: () => changesPage.peek()?.toggleMarks() }
].map((command) => ({ ...command, isOffered: () => hasHistory.value }))
