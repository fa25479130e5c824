import { appendFileSync, renameSync, statSync } from "node:fs"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { AnySpan } from "effect/Tracer"
import { PRIVATE_FILE } from "../files.ts"
import { ServerFolder } from "./ServerFolder.ts"

const MOST_BYTES = 128 * 1024

const stepsOf = (span: AnySpan | undefined): ReadonlyArray<string> =>
  span?._tag === "Span"
    ? [...stepsOf(Option.getOrUndefined(span.parent)), String(span.attributes.get("http.route") ?? span.name)]
    : []

/** A message may quote a document or a link, so only what our own code names is kept: the kind, the steps, the frames. */
const describe = (cause: Cause.Cause<unknown>): string => {
  const { _tag, name, code, message = "", stack = "" } = Object(Cause.squash(cause))
  const frames = Cause.isDie(cause)
    ? String(stack)
        .replace(message, "")
        .match(/\n +at .*/g)
    : []
  const steps = stepsOf(Cause.prettyErrors(cause)[0]?.span).join(" > ")
  const kind = [Cause.isDie(cause) ? "defect" : "failure", _tag ?? name, code].filter(Boolean).join(" ")
  return `${kind}${steps && ` in ${steps}`}${frames?.join("") ?? ""}`
}

/** The detached server's starts, failures and defects, in two small files. It holds no user's text and no secret. */
export class ServerLog extends Effect.Service<ServerLog>()("ServerLog", {
  accessors: true,
  effect: Effect.map(ServerFolder, ({ logFile }) => {
    // Synchronous, since the process may be about to end. A log that cannot be written must stop nothing.
    const note = (entry: string): Effect.Effect<void> =>
      Effect.ignore(
        Effect.try(() => {
          if ((statSync(logFile, { throwIfNoEntry: false })?.size ?? 0) > MOST_BYTES)
            renameSync(logFile, `${logFile}.1`)
          appendFileSync(logFile, `${new Date().toISOString()} [${process.pid}] ${entry}\n`, { mode: PRIVATE_FILE })
        })
      )
    const failed = (cause: Cause.Cause<unknown>): Effect.Effect<void> =>
      Cause.isInterruptedOnly(cause) ? Effect.void : note(describe(cause))
    return { note, failed }
  })
}) {}
