import * as Http from "node:http"
import * as Net from "node:net"
import { text } from "node:stream/consumers"
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors/Failure.ts"
import { WaitTimedOut } from "../../domain/errors/review.ts"
import { ServerStopped, ServerUnreachable } from "../../domain/errors/server.ts"
import { linkOrigin, localAddress } from "../../domain/machine/network.ts"
import { addressOf, type ServerRecord } from "../../domain/machine/serverRecord.ts"
import { readReply } from "../../domain/protocol/envelope.ts"
import {
  type Input,
  OPERATIONS,
  type Operation,
  type Output,
  operationPath,
  POLL_SECONDS
} from "../../domain/protocol/serverProtocol.ts"
import type { Summary } from "../../domain/review/summary.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { Settings } from "../Settings.ts"
import { ServerFolder } from "./ServerFolder.ts"
import { ServerLauncher } from "./ServerLauncher.ts"

const PATIENCE_SECONDS = 10
const SIGN_OF_LIFE_SECONDS = 2
const TRIES_FOR_EACH_SERVER = 2
/** A server that is being killed refuses calls for a while before it gives up its lock. */
const DYING_MILLIS = 3000
const MOST_RESTARTS = 50

// `node:http`, because loading `fetch` costs a command more than all the rest of its work.
const post = (server: ServerRecord, path: string, body: string) =>
  Effect.tryPromise(
    (signal) =>
      new Promise<string>((resolve, reject) => {
        const headers = { host: "localhost", authorization: `Bearer ${server.ownerKey}` }
        Http.request({
          path,
          method: "POST",
          headers,
          // An agent would only spend time on working out a TLS name.
          createConnection: () => Net.connect(server.port, localAddress(server.bind)),
          signal
        })
          .on("response", (response) => resolve(text(response)))
          .on("error", reject)
          .end(body)
      })
  )

/** Calls the server, and starts it again if it died. Every operation is safe to repeat. */
export class ReviewClient extends Effect.Service<ReviewClient>()("ReviewClient", {
  effect: Effect.gen(function* () {
    const settings = yield* Settings
    const launcher = yield* ServerLauncher
    const serverFolder = yield* ServerFolder
    const startedAt = Date.now()
    let server: ServerRecord | undefined

    const current = Effect.suspend(() => (server ? Effect.succeed(server) : launcher.ensure))

    const call = <Name extends Operation>(name: Name, input: Input<Name>): Effect.Effect<Output<Name>, Failure> =>
      Effect.gen(function* () {
        const seconds = PATIENCE_SECONDS + ("seconds" in input ? Number(input.seconds ?? 0) : 0)
        const silent: Array<{ readonly lock: string; readonly at: number }> = []
        for (;;) {
          const asked = yield* current
          server = asked
          const tries = silent.filter(({ lock }) => lock === asked.lock)
          const staysSilent =
            tries.length >= TRIES_FOR_EACH_SERVER && tries.some(({ at }) => Date.now() - at > DYING_MILLIS)
          if (staysSilent || new Set(silent.map(({ lock }) => lock)).size > MOST_RESTARTS)
            return yield* new ServerUnreachable({ address: addressOf(asked), pid: asked.pid })
          const reply = yield* Effect.option(
            Effect.timeout(post(asked, operationPath(name), JSON.stringify(input)), seconds * 1000)
          )
          if (reply._tag === "Some") return yield* readReply(OPERATIONS[name].output, reply.value)
          server = undefined
          silent.push({ lock: asked.lock, at: Date.now() })
          if (yield* serverFolder.stoppedSince(startedAt)) return yield* new ServerStopped()
          yield* Effect.sleep(100)
        }
      })

    /** Past its time a wait goes on only while the server shows life, as it does when it checks an approval. */
    const timeLimit = Effect.fn("ReviewClient.timeLimit")(function* (id: ReviewId, seconds: number) {
      yield* Number.isFinite(seconds) ? Effect.sleep(seconds * 1000) : Effect.never
      for (;;) {
        const sign = server && Effect.timeoutOption(Effect.ignore(post(server, "/", "")), SIGN_OF_LIFE_SECONDS * 1000)
        if (sign && (yield* sign)._tag === "None") return yield* new WaitTimedOut({ id, seconds, isServerSilent: true })
        yield* Effect.sleep(250)
      }
    })

    const pollForAnswer = Effect.fn("ReviewClient.pollForAnswer")(function* (
      id: ReviewId,
      request: string | undefined,
      seconds: number
    ) {
      const deadline = Date.now() + seconds * 1000
      do {
        const left = Math.max(0, deadline - Date.now()) / 1000
        const { delivery } = yield* call("answer", { id, request, seconds: Math.min(POLL_SECONDS, left) })
        if (delivery) return delivery
      } while (Date.now() < deadline)
      return yield* new WaitTimedOut({ id, seconds })
    })

    /** Waits for the answer to a request, or with none named, for the review's latest answer. */
    const awaitAnswer = (id: ReviewId, request?: string, seconds: number = Number.POSITIVE_INFINITY) =>
      Effect.raceFirst(pollForAnswer(id, request, seconds), timeLimit(id, seconds))

    const linkTo = Effect.fn("ReviewClient.linkTo")(function* (pagePath: string, origin?: string) {
      const { bind, port } = yield* current
      return { url: linkOrigin({ bind, port }, origin ?? (yield* settings.network).urlHost) + pagePath, bind, port }
    })

    const withLink = ({ pagePath, ...summary }: Summary) =>
      Effect.map(linkTo(pagePath), ({ url }) => ({ ...summary, url }))

    /** Starts the server ahead of the first call, which reports the failure if there is one. */
    const warmUp = Effect.ignore(
      Effect.map(current, (started) => {
        server = started
      })
    )

    /** The running server, if this command could use it. It starts none. */
    const probe = Effect.gen(function* () {
      const record = yield* launcher.running
      if (!record) return undefined
      const isAnswering = yield* Effect.isSuccess(Effect.timeout(post(record, "/", ""), PATIENCE_SECONDS * 1000))
      if (!isAnswering) return yield* new ServerUnreachable({ address: addressOf(record), pid: record.pid })
      return yield* launcher.agreeing(record)
    })

    return { probe, warmUp, call, timeLimit, awaitAnswer, linkTo, withLink }
  })
}) {}
