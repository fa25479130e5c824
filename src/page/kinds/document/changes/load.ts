import { effect, signal } from "@preact/signals"
import type { Command } from "../../../shell/commands.ts"
import { hasHistory } from "../../../state/comparison.ts"
import { complain } from "../../../state/toasts.ts"

/** The part of the page that shows what changed. A first round never loads it. */
export const changesPage = signal<typeof import("./index.ts") | undefined>(undefined)

effect(() => {
  if (!hasHistory.value) return
  import("./index.ts").then((module) => {
    changesPage.value = module
  }, complain)
})

export const CHANGE_COMMANDS: ReadonlyArray<Command> = [
  { label: "Next change", keys: ["n"], run: () => changesPage.peek()?.step(1) },
  { label: "Previous change", keys: ["p"], run: () => changesPage.peek()?.step(-1) },
  { label: "Show or hide the changes", keys: ["c"], run: () => changesPage.peek()?.toggleMarks() }
].map((command) => ({ ...command, isOffered: hasHistory }))
