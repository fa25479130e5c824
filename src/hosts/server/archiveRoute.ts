import { createHmac } from "node:crypto"
import * as HttpRouter from "@effect/platform/HttpRouter"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { type ArchiveBoot, archiveEntry } from "../../domain/review/archive.ts"
import { PreferenceStore } from "../../services/store/PreferenceStore.ts"
import { Reviews } from "../../services/store/Reviews.ts"
import { Access, fromOwnPage, hostNamesOf, matchesSecret, notFound } from "./guards.ts"
import { appFile, builtPage } from "./pageRoutes.ts"

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Made from the owner's key, which itself stays out of the browser's history.
const secret = Effect.map(Access, ({ ownerKey }) =>
  createHmac("sha256", ownerKey).update("archive").digest("base64url").slice(0, 24)
)

export const archivePath = Effect.map(secret, (found) => `/all/${found}/`)

const asLinked = Effect.gen(function* () {
  if (!matchesSecret((yield* HttpRouter.params).secret, yield* secret)) return yield* notFound()
  const reviews = yield* Reviews
  yield* Effect.orElse(fromOwnPage([]), () =>
    Effect.flatMap(reviews.all, (all) => fromOwnPage(all.reviews.flatMap(hostNamesOf)))
  )
})

const page = Effect.gen(function* () {
  const { reviews, unreadable } = yield* (yield* Reviews).all
  const now = yield* Clock.currentTimeMillis
  const boot: ArchiveBoot = {
    reviews: reviews.map((review) => archiveEntry(review, now)).sort((a, b) => b.updatedAt - a.updatedAt),
    unreadable: unreadable.map(({ message }) => message),
    theme: (yield* (yield* PreferenceStore).get).theme
  }
  return yield* builtPage("archive.html", boot, POLICY)
})

/** The list of all reviews. It holds every review's link, so its own comes only from the owner's key. */
export const archiveRoutes = HttpRouter.empty.pipe(
  HttpRouter.get("/all/:secret/", Effect.zipRight(asLinked, page)),
  HttpRouter.get("/all/:secret/app/:name", Effect.zipRight(asLinked, appFile))
)
