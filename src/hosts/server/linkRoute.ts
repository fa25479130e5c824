import * as HttpRouter from "@effect/platform/HttpRouter"
import type { HttpServerResponse } from "@effect/platform/HttpServerResponse"
import * as Effect from "effect/Effect"
import type { Review } from "../../domain/review/review.ts"
import type * as Schema from "../../domain/Schema.ts"
import { linkedReview } from "./guards.ts"
import { bodyAs, json } from "./http.ts"

const MOST_MEGABYTES = 20

/** A route under a review's link. The handler runs only for the right secret, `Host` and `Origin`. */
export const linkRoute = <E, R>(
  method: "GET" | "POST",
  path: string,
  handle: (review: Review) => Effect.Effect<HttpServerResponse, E, R>
) =>
  HttpRouter.fromIterable([
    HttpRouter.makeRoute(method, `/r/:id/:secret/${path}`, Effect.flatMap(linkedReview, handle))
  ])

/** A call that the page makes: JSON in, `{ok}` or `{error, message}` out. */
export const pageCall = <A, I, E, R>(
  name: string,
  input: Schema.Schema<A, I>,
  handle: (review: Review, input: A) => Effect.Effect<unknown, E, R>
) =>
  linkRoute("POST", `api/${name}`, (review) =>
    bodyAs(input, MOST_MEGABYTES).pipe(
      Effect.flatMap((given) => handle(review, given)),
      Effect.map((ok) => json(JSON.stringify({ ok: ok ?? null })))
    )
  )
