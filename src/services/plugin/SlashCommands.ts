import * as Effect from "effect/Effect"
import { openedNotice } from "../../domain/agents/notices.ts"
import type { SlashCommand } from "../../domain/agents/slashCommands.ts"
import { openingSwitches, readSlashText } from "../../domain/targets/slash.ts"
import { inform, reported } from "../HostNotifier.ts"
import { type Caller, Launcher } from "./Launcher.ts"

/** `/plannotator-annotate`, `-review` and `-last`. The host's notifier gets the link, or the failure. */
export class SlashCommands extends Effect.Service<SlashCommands>()("SlashCommands", {
  accessors: true,
  effect: Effect.gen(function* () {
    const launcher = yield* Launcher

    /** `text` is what was typed after the command. */
    const run = Effect.fn("SlashCommands.run")(function* (
      { conversation, cwd }: Caller,
      command: SlashCommand,
      text: string
    ) {
      const review = yield* command === "last"
        ? launcher.openLast({ conversation, cwd }, openingSwitches(readSlashText(text).flags))
        : launcher.open(conversation, { op: command === "annotate" ? "open" : "review", cwd, wording: { text } })
      yield* inform(openedNotice(review).text)
    }, reported)

    return { run }
  })
}) {}
