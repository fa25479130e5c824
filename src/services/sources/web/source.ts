import * as Effect from "effect/Effect"
import { FetchFailed, NotChecked } from "../../../domain/errors/fetch.ts"
import type { Review } from "../../../domain/review/review.ts"
import { Environment } from "../../Environment.ts"
import { sha256 } from "../../files.ts"
import { Callers } from "../../store/Callers.ts"
import type { ReviewSource } from "../ReviewSource.ts"
import { FetchSeconds, locate } from "./fetching.ts"
import { fetchDirectly, fetchThroughJina } from "./material.ts"
import { NameLookup } from "./NameLookup.ts"

const SECONDS = 20
const LOOK_EVERY_MILLIS = 60_000

const FORGOTTEN = "the server was restarted, and no longer has the login or the proxy of the command that opened it"

/** How many times an open tab should have had the page fetched again. A third party is asked only for a verdict. */
const looksDue = ({ subject, openedAt }: Review): number =>
  subject.fetched?.throughJina ? 0 : Math.floor((Date.now() - openedAt) / LOOK_EVERY_MILLIS)

/** A fetched page. It is a document like any other, except that it is compared with what its URL gives now. */
export const makeWebSource = Effect.fn("webSource.makeWebSource")(function* (documents: ReviewSource) {
  const callers = yield* Callers

  /** In the way that the command did, since another way would give another text. */
  const fetchAgain = Effect.fn("webSource.fetchAgain")(function* (
    { id, subject: { fetched } }: Review,
    target: string
  ) {
    const { fetchedWith } = callers.of(id)
    if (fetched?.needsCaller && !fetchedWith) return yield* new FetchFailed({ reason: FORGOTTEN })
    const { location, variables } = fetchedWith ?? { location: target, variables: {} }
    const page = fetched?.throughJina ? fetchThroughJina(target) : Effect.flatMap(locate(location), fetchDirectly)
    return yield* page.pipe(
      Effect.provide(NameLookup.layerSystem),
      Effect.provideService(Environment, { cwd: "", home: "", platform: process.platform, variables }),
      Effect.provideService(FetchSeconds, SECONDS),
      // Or else no time limit could end it while the review is locked.
      Effect.interruptible
    )
  })

  return {
    ...documents,
    changes: (review, look) => {
      const [document] = review.documents
      if (!document || !(look === "full" || (look === "notice" && looksDue(review) > 0))) return Effect.succeed([])
      const { path, hash } = document
      return Effect.match(fetchAgain(review, path), {
        onFailure: ({ reason }) => [{ path, failure: new NotChecked({ url: path, reason }) }],
        onSuccess: ({ title: _, ...page }) =>
          sha256(page.text) === hash ? [] : [{ path, content: { ...page, path, onDisk: false } }]
      })
    },
    stamp: (review) => Effect.sync(() => `${review.revision} ${looksDue(review)}`)
  } satisfies ReviewSource as ReviewSource
})
