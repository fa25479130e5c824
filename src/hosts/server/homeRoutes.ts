import { createHmac } from "node:crypto"
import * as HttpRouter from "@effect/platform/HttpRouter"
import * as HttpServerRequest from "@effect/platform/HttpServerRequest"
import * as Response from "@effect/platform/HttpServerResponse"
import * as Effect from "effect/Effect"
import { HOME_CALLS, type HomeBoot, type HomeNews } from "../../domain/protocol/homeProtocol.ts"
import type { HomeEntry } from "../../domain/review/homeEntry.ts"
import { dismissal } from "../../domain/review/lifecycle.ts"
import { inTurn } from "../../domain/review/queue.ts"
import type * as Schema from "../../domain/Schema.ts"
import { Home } from "../../services/review/Home.ts"
import { Tabs } from "../../services/review/Tabs.ts"
import { PreferenceStore } from "../../services/store/PreferenceStore.ts"
import { Reviews } from "../../services/store/Reviews.ts"
import { Access, fromOwnPage, matchesSecret, notFound } from "./guards.ts"
import { bodyAs, json } from "./http.ts"
import { appFile, builtPage } from "./pageRoutes.ts"

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

/** Typing in a review changes it many times a second. */
const BETWEEN_NEWS = "150 millis"

// Made from the owner's key, which itself stays out of the browser's history.
const secret = Effect.map(Access, ({ ownerKey }) =>
  createHmac("sha256", ownerKey).update("archive").digest("base64url").slice(0, 24)
)

export const homePath = Effect.map(secret, (found) => `/all/${found}/`)

const asLinked = Effect.gen(function* () {
  if (!matchesSecret((yield* HttpRouter.params).secret, yield* secret)) return yield* notFound()
  const { hostNames } = yield* Home
  yield* Effect.orElse(fromOwnPage([]), () => Effect.flatMap(hostNames, fromOwnPage))
})

const route = <E, R>(method: "GET" | "POST", path: string, handle: Effect.Effect<Response.HttpServerResponse, E, R>) =>
  HttpRouter.fromIterable([HttpRouter.makeRoute(method, `/all/:secret/${path}`, Effect.zipRight(asLinked, handle))])

const call = <A, I, E, R>(
  name: string,
  input: Schema.Schema<A, I>,
  handle: (input: A) => Effect.Effect<unknown, E, R>
) =>
  route(
    "POST",
    `api/${name}`,
    Effect.map(Effect.flatMap(bodyAs(input, 1), handle), (ok) => json(JSON.stringify({ ok })))
  )

const page = Effect.gen(function* () {
  // Everything that the page loads is relative to the link's last slash.
  if (!/\/(\?|$)/.test((yield* HttpServerRequest.HttpServerRequest).url)) return Response.redirect(yield* homePath)
  const { theme } = yield* (yield* PreferenceStore).get
  return yield* builtPage("home.html", (yield* (yield* Home).list) satisfies HomeBoot, POLICY, theme)
})

/** Leads to the review that has waited longest for the person, or to the home if none waits. */
const next = Effect.gen(function* () {
  const [first] = inTurn((yield* (yield* Home).list).entries, "person")
  return Response.redirect(first?.pagePath ?? (yield* homePath), { headers: { "cache-control": "no-store" } })
})

const live = Effect.gen(function* () {
  const home = yield* Home
  const socket = yield* Effect.mapError(HttpServerRequest.upgrade, notFound)
  const send = yield* socket.writer
  const changed = yield* (yield* Reviews).changed
  yield* (yield* Tabs).showingHome

  let sent: ReadonlyMap<string, HomeEntry> | undefined
  const sendNews = Effect.flatMap(home.list, ({ entries, unreadable }) => {
    const [before, now] = [sent, new Map<string, HomeEntry>(entries.map((entry) => [entry.id, entry]))]
    sent = now
    const news: HomeNews = {
      isWhole: !before,
      entries: entries.filter((entry) => before?.get(entry.id) !== entry),
      gone: [...(before?.keys() ?? [])].filter((id) => !now.has(id)),
      unreadable
    }
    return send(JSON.stringify(news))
  })
  // If the news fail, the connection ends, and the page says so and tries again.
  const news = Effect.forever(Effect.all([sendNews, Effect.sleep(BETWEEN_NEWS), changed]))
  yield* Effect.ignore(
    Effect.raceFirst(
      socket.runRaw(() => {}),
      news
    )
  )
  return Response.empty()
}).pipe(Effect.scoped, Effect.interruptible)

/** The home holds every review's link, so its own comes only from the owner's key. */
export const homeRoutes = HttpRouter.concatAll(
  route("GET", "", page),
  route("GET", "app/:name", appFile),
  route("GET", "next", next),
  route("GET", "live", live),
  call("sizes", HOME_CALLS.sizes, ({ ids }) => Effect.flatMap(Home, (home) => home.sizes(ids))),
  call("forget", HOME_CALLS.forget, ({ id }) => Effect.flatMap(Reviews, (reviews) => reviews.remove(id))),
  call("close", HOME_CALLS.close, ({ id }) =>
    Effect.flatMap(Reviews, (reviews) =>
      Effect.asVoid(reviews.update(id, (review) => Effect.succeed(dismissal(review, "close-command"))))
    )
  )
)
