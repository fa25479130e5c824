import * as Layer from "effect/Layer"
import { AgentTool } from "./AgentTool.ts"
import { Answerer } from "./Answerer.ts"
import { Launcher } from "./Launcher.ts"
import { Memory } from "./Memory.ts"
import { PlanTool } from "./PlanTool.ts"
import { PluginClient } from "./PluginClient.ts"
import { PluginHost, type PluginPort } from "./PluginHost.ts"
import { SlashCommands } from "./SlashCommands.ts"
import { VerdictSender } from "./VerdictSender.ts"
import { Watcher } from "./Watcher.ts"

export type Plugin = SlashCommands | AgentTool | PlanTool | Watcher | PluginHost

/** What every host's plugin runs on. Build it once for each process: its scope holds the watchers. */
export const pluginLayer = (port: PluginPort): Layer.Layer<Plugin> =>
  Layer.mergeAll(SlashCommands.Default, AgentTool.Default, PlanTool.Default).pipe(
    Layer.provide(Launcher.Default),
    Layer.provideMerge(Watcher.Default),
    Layer.provide(Layer.mergeAll(VerdictSender.Default, Answerer.Default)),
    Layer.provide(Layer.mergeAll(PluginClient.Default, Memory.Default)),
    Layer.provideMerge(Layer.succeed(PluginHost, port))
  )
