import * as Effect from "effect/Effect"
import { isConcluded } from "../../domain/review/lifecycle.ts"
import { type Review, withEvents } from "../../domain/review/review.ts"
import type { Subject } from "../../domain/review/subject.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { Reviews } from "../store/Reviews.ts"
import { makeDiffSource } from "./diff/source.ts"
import { makeDocumentSource } from "./documents/source.ts"
import type { Events, Look, ReviewSource } from "./ReviewSource.ts"
import { makeWebSource } from "./web/source.ts"

/** The one place that picks a review's source. */
export class Sources extends Effect.Service<Sources>()("Sources", {
  effect: Effect.gen(function* () {
    const reviews = yield* Reviews
    const documents = yield* makeDocumentSource
    const byKind: Record<Subject["kind"], ReviewSource> = {
      file: documents,
      list: documents,
      folder: documents,
      message: documents,
      plan: documents,
      app: documents,
      url: yield* makeWebSource(documents),
      diff: yield* makeDiffSource
    }

    const of = ({ subject }: Pick<Review, "subject">): ReviewSource => byKind[subject.kind]

    /**
     * The review as the agent will find the files, so that lines and quotes are right for it. Nothing is in its log
     * yet. A concluded review keeps the content that was decided on.
     */
    const asOnDisk = Effect.fn("Sources.asOnDisk")(function* (review: Review, look: Look) {
      const changes = isConcluded(review) ? [] : yield* of(review).changes(review, look)
      const events: Events = changes.length > 0 ? yield* of(review).takeIn(review, changes) : []
      return { changes, events, present: withEvents(review, events) }
    })

    const catchUp = (id: ReviewId, look: Look) =>
      reviews.update(id, (review) => Effect.map(asOnDisk(review, look), ({ events }) => events))

    return { of, asOnDisk, catchUp }
  })
}) {}
