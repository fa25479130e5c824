import * as Effect from "effect/Effect"
import { FetchFailed, NotChecked } from "../../../domain/errors/fetch.ts"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import type { Review } from "../../../domain/review/review.ts"
import type { ReviewId } from "../../../domain/text/ids.ts"
import { Environment } from "../../Environment.ts"
import { sha256 } from "../../files.ts"
import type { DiskChange } from "../Sources.ts"
import { NameLookup } from "./NameLookup.ts"
import { FetchSeconds, PageFetcher } from "./PageFetcher.ts"
import { fetchDirectly, fetchThroughJina } from "./UrlMaterial.ts"

const SECONDS = 20
const LOOK_EVERY_MILLIS = 60_000

const FORGOTTEN = "the server was restarted, and no longer has the login or the proxy of the command that opened it"

/** Compares a fetched page with what its URL gives now. */
export class UrlChanges extends Effect.Service<UrlChanges>()("UrlChanges", {
  sync: () => {
    const callers = new Map<ReviewId, NonNullable<Material["fetchedWith"]>>()

    const rememberCaller = (id: ReviewId, { fetchedWith }: Material): void =>
      void (fetchedWith && callers.set(id, fetchedWith))

    /** In the way that the command did, since another way would give another text. */
    const fetchAgain = Effect.fn(function* ({ id, subject: { fetched } }: Review, target: string) {
      if (fetched?.needsCaller && !callers.has(id)) return yield* new FetchFailed({ reason: FORGOTTEN })
      const { location, variables } = callers.get(id) ?? { location: target, variables: {} }
      return yield* Effect.flatMap(PageFetcher, (fetcher) =>
        fetched?.throughJina
          ? fetchThroughJina(fetcher, target, variables)
          : Effect.flatMap(fetcher.locate(location), (site) => fetchDirectly(fetcher, site))
      ).pipe(
        Effect.provide(PageFetcher.Default),
        Effect.provide(NameLookup.layerSystem),
        Effect.provideService(Environment, { cwd: "", home: "", platform: process.platform, variables }),
        Effect.provideService(FetchSeconds, SECONDS),
        // Or else no time limit could end it while the review is locked.
        Effect.interruptible
      )
    })

    const of = (review: Review): Effect.Effect<ReadonlyArray<DiskChange>> => {
      const [document] = review.documents
      if (review.subject.kind !== "url" || !document) return Effect.succeed([])
      const { path, hash } = document
      return Effect.match(fetchAgain(review, path), {
        onFailure: ({ reason }) => [{ path, failure: new NotChecked({ url: path, reason }) }],
        onSuccess: ({ title: _, ...page }) =>
          sha256(page.text) === hash ? [] : [{ path, content: { ...page, path, onDisk: false } }]
      })
    }

    /** How many times an open tab should have had the page fetched again. A third party is asked only for a verdict. */
    const looksDue = ({ subject, openedAt }: Review): number =>
      subject.kind === "url" && !subject.fetched?.throughJina
        ? Math.floor((Date.now() - openedAt) / LOOK_EVERY_MILLIS)
        : 0

    return { rememberCaller, of, looksDue }
  }
}) {}
