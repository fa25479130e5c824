import * as Effect from "effect/Effect"
import { defectsAsFailures, Failure } from "../errors/Failure.ts"
import { schemaReason } from "../errors/reason.ts"
import { BadMessage } from "../errors/server.ts"
import * as Schema from "../Schema.ts"

// Every answer between our processes is `{ok}` or `{error}`, so that a failure is still typed on arrival.

export const readMessage = <A, I>(schema: Schema.Schema<A, I>, json: string): Effect.Effect<A, BadMessage> =>
  Effect.mapError(
    Schema.decode(Schema.parseJson(schema))(json),
    (error) => new BadMessage({ reason: schemaReason(error) })
  )

const FailureReply = Schema.Struct({ error: Failure })

export const readReply = <A, I>(value: Schema.Schema<A, I>, json: string): Effect.Effect<A, Failure> =>
  Effect.flatMap(readMessage(Schema.Union(Schema.Struct({ ok: value }), FailureReply), json), (reply) =>
    "ok" in reply ? Effect.succeed(reply.ok) : Effect.fail(reply.error)
  )

/** The page has no schemas, so a failure also carries its message. */
export const failureReply = (failure: Failure): string =>
  JSON.stringify({ error: Schema.encodeSync(Failure)(failure), message: failure.message })

/** The values that we exchange are plain JSON, and need no encoding. */
export const replyOf = <A, R>(work: Effect.Effect<A, Failure, R>): Effect.Effect<string, never, R> =>
  Effect.match(defectsAsFailures(work), { onSuccess: (ok) => JSON.stringify({ ok }), onFailure: failureReply })
