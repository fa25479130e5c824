import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import { handBack } from "../../domain/agents/handBack.ts"
import { copilot } from "../../domain/agents/plan/copilot.ts"
import { HOOK_HOSTS } from "../../domain/agents/plan/hookHosts.ts"
import { hasStrictFlag, isMachineRead, readInvocation } from "../../domain/cli/argv.ts"
import type { Call, CommandName } from "../../domain/cli/commands.ts"
import { parseCall } from "../../domain/cli/parse.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import { Environment } from "../../services/Environment.ts"
import { Forge } from "../../services/forge/Forge.ts"
import { type HostNotifier, informOf } from "../../services/HostNotifier.ts"
import { Installation } from "../../services/Installation.ts"
import { inOrder } from "../../services/inOrder.ts"
import { ConversationReviews } from "../../services/plugin/ConversationReviews.ts"
import { vcsLayer } from "../../services/vcs/layer.ts"
import { annotate } from "./annotate.ts"
import { completions, helpFor, ORIENTATION } from "./help.ts"
import { last } from "./last.ts"
import { AnnotateLayer, type CliLayer } from "./layer.ts"
import { reportedAs } from "./notifier.ts"
import { planHook } from "./planHook.ts"
import { plugin } from "./plugin.ts"
import { review } from "./review.ts"
import { Streams } from "./Streams.ts"
import { dataDir, mcp, serve, stop } from "./serve.ts"
import { archive, close, forget, printExport, sessions } from "./sessions.ts"
import { comment, comments, reply } from "./threads.ts"
import { updateWirings } from "./updateWirings.ts"
import { wait } from "./wait.ts"

type Handler<Name extends CommandName> = (
  call: Call<Name>
) => Effect.Effect<void, Failure, Layer.Layer.Success<typeof CliLayer> | Streams | HostNotifier>

/** Each command builds only the layers that it needs. */
const HANDLERS: { readonly [Name in CommandName]: Handler<Name> } = {
  annotate: (call) => Effect.provide(annotate(call), AnnotateLayer),
  "annotate-last": last,
  "copilot-plan": () => planHook([copilot]),
  review: (call) => Effect.provide(review(call), inOrder(vcsLayer, Forge.Default)),
  wait,
  comments,
  comment,
  reply,
  sessions,
  archive,
  export: printExport,
  close,
  forget,
  serve,
  stop,
  setup: (call) =>
    Effect.flatMap(
      Effect.promise(() => import("./setup.lazy.ts")),
      ({ runSetup }) => runSetup(call)
    ),
  doctor: () =>
    Effect.flatMap(
      Effect.promise(() => import("./doctor.lazy.ts")),
      ({ runDoctor }) => runDoctor
    ),
  mcp,
  "data-dir": dataDir,
  completions,
  plugin: () => Effect.provide(plugin, inOrder(AnnotateLayer, vcsLayer, Forge.Default, ConversationReviews.Default))
}

/** These change nothing, or change the wiring themselves. */
const LEAVE_WIRING: ReadonlyArray<CommandName> = ["setup", "doctor", "data-dir", "completions", "stop"]

const execute = Effect.fn(function* <Name extends CommandName>(name: Name, rest: ReadonlyArray<string>) {
  const work = HANDLERS[name](yield* parseCall(name, rest))
  if (!LEAVE_WIRING.includes(name)) yield* Effect.flatMap(updateWirings, informOf)
  yield* isMachineRead(rest) && !hasStrictFlag(rest) ? reportedAs("json")(work) : work
})

const dispatch = Effect.fn(function* (argv: ReadonlyArray<string>) {
  const streams = yield* Streams
  const { version } = yield* Installation
  const { variables, cwd } = yield* Environment
  const handedBack = !hasStrictFlag(argv) && handBack(variables, cwd)
  if (handedBack) return yield* streams.print(handedBack)
  const invocation = yield* readInvocation(argv)
  switch (invocation.kind) {
    case "version":
      return yield* streams.print(`plannotator ${version}`)
    case "help":
      // For a strict gate, exit 0 means approved.
      if (!hasStrictFlag(argv)) return yield* streams.print(helpFor(invocation.command))
      return yield* Effect.zipRight(streams.warn(helpFor(invocation.command)), streams.exitWith(2))
    case "bare":
      return yield* (yield* streams.hasTerminal)
        ? streams.print(ORIENTATION)
        : Effect.zipRight(updateWirings, planHook(HOOK_HOSTS))
    case "command":
      return yield* execute(invocation.command, invocation.rest)
  }
})

export const run = (argv: ReadonlyArray<string>) => reportedAs(hasStrictFlag(argv) ? "strict" : "plain")(dispatch(argv))
