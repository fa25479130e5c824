import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { SLASH_COMMANDS, type SlashCommand } from "../../domain/agents/slashCommands.ts"
import { pluginLayer } from "../../services/plugin/layer.ts"
import { SlashCommands } from "../../services/plugin/SlashCommands.ts"
import { Watcher } from "../../services/plugin/Watcher.ts"
import type { Amp, Context } from "./api.ts"
import { notifierLayer } from "./notifier.ts"
import { portOf } from "./port.ts"

/** A palette command has no text of its own, so one that needs some asks for it. */
const PALETTE: ReadonlyArray<{ id: string; command: SlashCommand; title: string; asks?: true }> = [
  { id: "plannotator-annotate", command: "annotate", title: "Annotate", asks: true },
  { id: "plannotator-review", command: "review", title: "Review changes" },
  { id: "plannotator-review-target", command: "review", title: "Review a pull request, base or folder", asks: true },
  { id: "plannotator-last", command: "last", title: "Annotate the last message" }
]

const NO_THREAD = "Plannotator needs a thread to send your feedback to. Send Amp a message first."

export default function plannotator(amp: Amp): void {
  const screens = new Map<string, Context["ui"]>()
  const port = portOf(amp, async (thread, { text }) => screens.get(thread)?.notify(text))
  const runtime = ManagedRuntime.make(pluginLayer(port))

  amp.on("session.start", ({ thread }, { ui }) => {
    screens.set(thread.id, ui)
    return runtime.runPromise(Watcher.resume(thread.id))
  })

  for (const { command, description, argumentHint: helpText } of SLASH_COMMANDS) {
    for (const { id, title, asks } of PALETTE.filter((entry) => entry.command === command)) {
      amp.registerCommand(id, { title, category: "Plannotator", description }, async ({ ui, system, thread }) => {
        if (!thread) return ui.notify(NO_THREAD)
        const text = asks ? await ui.input({ title, helpText, submitButtonText: "Open" }) : ""
        if (text === undefined) return
        screens.set(thread.id, ui)
        const cwd = system.workspaceRoot ? amp.helpers.filePathFromURI(system.workspaceRoot) : process.cwd()
        const running = SlashCommands.run({ conversation: thread.id, cwd }, command, text)
        await runtime.runPromise(Effect.provide(running, notifierLayer(ui, command)))
      })
    }
  }
}
