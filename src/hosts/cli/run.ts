import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import { handBack } from "../../domain/agents/handBack.ts"
import { hasStrictFlag, isMachineRead, readInvocation } from "../../domain/cli/argv.ts"
import type { Call, CommandName } from "../../domain/cli/commands.ts"
import { parseCall } from "../../domain/cli/parse.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import { Environment } from "../../services/Environment.ts"
import { type HostNotifier, informOf } from "../../services/HostNotifier.ts"
import { Installation } from "../../services/Installation.ts"
import { annotate } from "./annotate.ts"
import { completions, helpFor, ORIENTATION } from "./help.ts"
import { AnnotateLayer, type CliLayer } from "./layer.ts"
import { reportedAs } from "./notifier.ts"
import { Streams } from "./Streams.ts"
import { dataDir, mcp, serve, stop } from "./serve.ts"
import { archive, close, forget, printExport, sessions } from "./sessions.ts"
import { comment, comments, reply } from "./threads.ts"
import { updateWirings } from "./updateWirings.ts"
import { wait } from "./wait.ts"

type Handler<Name extends CommandName> = (
  call: Call<Name>
) => Effect.Effect<void, Failure, Layer.Layer.Success<typeof CliLayer> | Streams | HostNotifier>

/** A command loads its own modules, since making the schemas of all the others would take a tenth of its time. */
const from = <Module, A, E, R>(load: () => Promise<Module>, use: (module: Module) => Effect.Effect<A, E, R>) =>
  Effect.flatMap(Effect.promise(load), use)

const loadHooks = () => import("./planHook.ts")

/** Each command builds only the layers that it needs. */
const HANDLERS: { readonly [Name in CommandName]: Handler<Name> } = {
  annotate: (call) => Effect.provide(annotate(call), AnnotateLayer),
  "annotate-last": (call) =>
    from(
      () => import("./last.ts"),
      ({ last }) => last(call)
    ),
  "copilot-plan": () => from(loadHooks, ({ copilotHook }) => copilotHook),
  review: (call) =>
    from(
      () => import("./review.ts"),
      ({ review }) => review(call)
    ),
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
    from(
      () => import("./setup.ts"),
      ({ runSetup }) => runSetup(call)
    ),
  doctor: () =>
    from(
      () => import("./doctor.ts"),
      ({ runDoctor }) => runDoctor
    ),
  mcp,
  "data-dir": dataDir,
  completions,
  plugin: () =>
    from(
      () => import("./plugin.ts"),
      ({ plugin }) => plugin
    )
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
        : Effect.zipRight(
            updateWirings,
            from(loadHooks, ({ anyHook }) => anyHook)
          )
    case "command":
      return yield* execute(invocation.command, invocation.rest)
  }
})

export const run = (argv: ReadonlyArray<string>) => reportedAs(hasStrictFlag(argv) ? "strict" : "plain")(dispatch(argv))
