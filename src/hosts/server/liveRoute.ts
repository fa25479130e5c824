import * as HttpServerRequest from "@effect/platform/HttpServerRequest"
import * as Response from "@effect/platform/HttpServerResponse"
import * as Effect from "effect/Effect"
import type { Review } from "../../domain/review/review.ts"
import { viewOf } from "../../services/review/pageViews.ts"
import { Tabs } from "../../services/review/Tabs.ts"
import { Reviews } from "../../services/store/Reviews.ts"
import { linkRoute, notFound } from "./guards.ts"

const GOING_AWAY = 1001

const connect = Effect.fn(
  function* ({ id }: Review) {
    const reviews = yield* Reviews
    const tabs = yield* Tabs
    const socket = yield* Effect.mapError(HttpServerRequest.upgrade, notFound)
    const send = yield* socket.writer
    let ending: "closed" | "lost" = "lost"
    yield* Effect.acquireRelease(tabs.opened(id), () => Effect.suspend(() => tabs.gone(id, ending)))

    // The first message is the whole view, and each later one builds on the one before. A tab that an earlier build
    // served does not ask for that, and would take the changes for all that there is.
    const takesChanges = (yield* HttpServerRequest.HttpServerRequest).url.endsWith("?changes")
    let sent: number | undefined
    const sendView = Effect.gen(function* () {
      const view = yield* viewOf(yield* reviews.get(id), sent)
      yield* send(JSON.stringify(view))
      if (takesChanges) sent = view.sequence
      return undefined
    })
    yield* reviews
      .watch((changed) => changed === id, sendView)
      .pipe(
        Effect.catchTag("ReviewNotFound", () => send("null")),
        Effect.ignore,
        Effect.forkScoped
      )

    // The page says goodbye as it goes, and so does the browser for it. A connection that merely breaks says nothing.
    const noteGoodbye = (): void => {
      ending = "closed"
    }
    yield* Effect.catchAll(socket.runRaw(noteGoodbye), (error) =>
      Effect.sync(() => "code" in error && error.code === GOING_AWAY && noteGoodbye())
    )
    return Response.empty()
  },
  Effect.scoped,
  Effect.interruptible
)

/** Keeps a tab up to date. A WebSocket, since browsers allow only six plain connections to a host across all tabs. */
export const liveRoute = linkRoute("GET", "live", connect)
