import { createHash, timingSafeEqual } from "node:crypto"
import * as HttpRouter from "@effect/platform/HttpRouter"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import type { HttpServerResponse } from "@effect/platform/HttpServerResponse"
import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import { isOwnRequest } from "../../domain/machine/network.ts"
import { hostNamesOf, type Review } from "../../domain/review/review.ts"
import { isReviewId } from "../../domain/text/ids.ts"
import { Reviews } from "../../services/store/Reviews.ts"

/** Who may talk to this server. */
export class Access extends Context.Tag("Access")<
  Access,
  { readonly ownerKey: string; readonly hostNames: ReadonlyArray<string> }
>() {}

/** A request that is turned away before it is understood. */
export class Refused extends Data.TaggedError("Refused")<{
  readonly status: 403 | 404 | 413
  readonly reason: string
}> {}

export const notFound = (): Refused =>
  new Refused({ status: 404, reason: "There is no review at this link. `plannotator sessions` lists the open ones." })

const digest = (text: string): Buffer => createHash("sha256").update(text).digest()

export const matchesSecret = (given: string | undefined, secret: string): boolean =>
  timingSafeEqual(digest(given ?? ""), digest(secret))

export const fromOwnPage = Effect.fn(function* (moreNames: ReadonlyArray<string>) {
  const { headers } = yield* HttpServerRequest
  if (isOwnRequest({ host: headers.host, origin: headers.origin }, [...(yield* Access).hostNames, ...moreNames])) return
  return yield* new Refused({
    status: 403,
    reason: "This host name or origin is not allowed. PLANNOTATOR_ALLOWED_HOSTS lists further names."
  })
})

/** Lets through only a command that could read the data directory. */
export const asOwner = Effect.gen(function* () {
  yield* fromOwnPage([])
  const { headers } = yield* HttpServerRequest
  if (!matchesSecret(headers.authorization, `Bearer ${(yield* Access).ownerKey}`))
    return yield* new Refused({ status: 403, reason: "The owner's key is missing." })
})

/** The review that the path names, whoever asks. A caller must check a secret before it shows anything of it. */
export const namedReview = Effect.gen(function* () {
  const { id } = yield* HttpRouter.params
  return isReviewId(id) ? yield* Effect.mapError((yield* Reviews).get(id), notFound) : yield* notFound()
})

/** The review whose link was used. */
const linkedReview = Effect.gen(function* () {
  const review = yield* namedReview
  if (!matchesSecret((yield* HttpRouter.params).secret, review.secret)) return yield* notFound()
  yield* fromOwnPage(hostNamesOf(review))
  return review
})

/** A route under a review's link. The handler runs only for the right secret, `Host` and `Origin`. */
export const linkRoute = <E, R>(
  method: "GET" | "POST",
  path: string,
  handle: (review: Review) => Effect.Effect<HttpServerResponse, E, R>
) =>
  HttpRouter.fromIterable([
    HttpRouter.makeRoute(method, `/r/:id/:secret/${path}`, Effect.flatMap(linkedReview, handle))
  ])
