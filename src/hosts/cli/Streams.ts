import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { systemReason } from "../../domain/errors/reason.ts"
import { WriteFailed } from "../../domain/errors/review.ts"
import { type NotText, StdinTooLarge, Unreadable } from "../../domain/errors/target.ts"
import { decodeText } from "../../domain/targets/decode.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { inert } from "../../domain/text/text.ts"
import { bytesUpTo } from "../../services/files.ts"

const write = (name: "stdout" | "stderr", text: string): Effect.Effect<void, WriteFailed> =>
  Effect.async((resume) => {
    // The callback reports the failure. Without a listener it would also crash the process.
    if (process[name].listenerCount("error") === 0) process[name].on("error", () => {})
    process[name].write(`${text}\n`, (error) =>
      resume(error ? new WriteFailed({ path: name, reason: systemReason(error) }) : Effect.void)
    )
  })

/** Words that a person typed, and a host's JSON, which may hold whole files or a conversation's messages. */
export const STDIN_MEGABYTES = { words: 1, json: 64 }

const readBytes = (mostBytes: number) =>
  Effect.tryPromise({
    try: () => bytesUpTo(process.stdin, mostBytes),
    catch: (error) => new Unreadable({ path: "stdin", reason: systemReason(error) })
  })

const readText = Effect.fn(function* (megabytes: number) {
  const bytes = yield* readBytes(megabytes * MEGABYTE)
  if (bytes.length > megabytes * MEGABYTE) return yield* new StdinTooLarge({ megabytes })
  return yield* decodeText(bytes, "stdin")
})

/** The command's standard streams and exit code. */
export class Streams extends Context.Tag("Streams")<
  Streams,
  {
    /** Prints a result and a newline, or nothing for an empty one. It returns once the text is written. */
    readonly print: (text: string) => Effect.Effect<void, WriteFailed>
    readonly warn: (text: string) => Effect.Effect<void>
    /** Gives more than `mostBytes` only to show that there was too much. */
    readonly readBytes: (mostBytes: number) => Effect.Effect<Uint8Array, Unreadable>
    readonly readText: (megabytes: number) => Effect.Effect<string, Unreadable | NotText | StdinTooLarge>
    readonly hasTerminal: Effect.Effect<boolean>
    readonly exitWith: (code: number) => Effect.Effect<void>
  }
>() {
  static readonly layerProcess = Layer.succeed(Streams, {
    // A program gets quotes byte for byte; a terminal must not obey them.
    print: (text) => (text === "" ? Effect.void : write("stdout", process.stdout.isTTY ? inert(text) : text)),
    warn: (text) => Effect.ignore(write("stderr", inert(text))),
    readBytes,
    readText,
    hasTerminal: Effect.sync(() => process.stdin.isTTY === true),
    exitWith: (code) =>
      Effect.sync(() => {
        process.exitCode = code
      })
  })
}

export const print = (text: string): Effect.Effect<void, WriteFailed, Streams> =>
  Effect.flatMap(Streams, (streams) => streams.print(text))
