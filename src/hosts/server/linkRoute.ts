import * as HttpRouter from "@effect/platform/HttpRouter"
import type { HttpServerResponse } from "@effect/platform/HttpServerResponse"
import * as Effect from "effect/Effect"
import type { Review } from "../../domain/review/review.ts"
import { linkedReview } from "./guards.ts"

/** A route under a review's link. The handler runs only for the right secret, `Host` and `Origin`. */
export const linkRoute = <E, R>(
  method: "GET" | "POST",
  path: string,
  handle: (review: Review) => Effect.Effect<HttpServerResponse, E, R>
) =>
  HttpRouter.fromIterable([
    HttpRouter.makeRoute(method, `/r/:id/:secret/${path}`, Effect.flatMap(linkedReview, handle))
  ])
