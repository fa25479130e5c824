import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type { Unreadable } from "../../../domain/errors/target.ts"
import type { Event } from "../../../domain/review/events.ts"
import { type Difference, Inventory, KeptTexts, Listing } from "../../../domain/review/inventory.ts"
import { documentAt, filesHeld, type Review } from "../../../domain/review/review.ts"
import type { Document, Subject } from "../../../domain/review/subject.ts"
import * as Schema from "../../../domain/Schema.ts"
import { isListed } from "../../../domain/targets/fileTypes.ts"
import type { ReviewId } from "../../../domain/text/ids.ts"
import { keepRecent } from "../../../domain/text/recent.ts"
import { DataDir } from "../../DataDir.ts"
import { Directory } from "../../Directory.ts"
import { sha256 } from "../../files.ts"
import { walk } from "../../folderWalk.ts"
import { remembered } from "../../remembered.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { Reviews } from "../../store/Reviews.ts"
import { fingerprintOf, inSlices, isSame } from "./fingerprints.ts"
import { Surveys } from "./Surveys.ts"

const MOST_REMEMBERED = 8
const MOST_SURVEYED_AT_ONCE = 100
const MOST_WAITED_MILLIS = 250
const PAGE_LOAD_MILLIS = 1000

/** Knows what a review offers besides the texts that it holds, and finds what has become of that. */
export class Inventories extends Effect.Service<Inventories>()("Inventories", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const dataDir = yield* DataDir
    const directory = yield* Directory
    const reviews = yield* Reviews
    const contents = yield* ContentStore
    const surveys = yield* Surveys
    const known = new Map<string, Effect.Effect<Inventory, Unreadable>>()
    const served = new Map<string, Map<string, string>>()

    /** A folder's files, relative to it. The data directory may lie inside, and changes with every review. */
    const listing = Effect.fn("Inventories.listing")(function* ({ files: options }: Subject) {
      if (options?.folder === undefined) return { files: [], cutShort: false }
      const { files, cutShort } = yield* walk(directory, options.folder, (name) =>
        isListed(name, options.markdownExtensions)
      )
      const realDataDir = yield* Effect.orElseSucceed(fs.realPath(dataDir), () => dataDir)
      const own = `${path.relative(options.folder, realDataDir).replaceAll(path.sep, "/")}/`
      return { files: files.filter((file) => !file.startsWith(own)), cutShort }
    })

    const listed = Effect.fn("Inventories.listed")(function* (subject: Subject) {
      // Joining each of 10,000 paths would take longer than listing them.
      const prefix = path.join(subject.files?.folder ?? "", path.sep)
      return (yield* listing(subject)).files.map((file) => prefix + file.replaceAll("/", path.sep))
    })

    const load = Effect.fn("Inventories.load")(function* (review: Review) {
      const found = review.inventory
        ? yield* contents.json(Schema.Union(Listing, Inventory), review.id, review.inventory)
        : { readAt: review.createdAt, paths: yield* listed(review.subject) }
      return "files" in found ? found : yield* surveys.survey(review, found)
    })

    /** The work goes on if its first caller hangs up, since others may be waiting for it. */
    const of = Effect.fn("Inventories.of")(function* (review: Review) {
      const key = `${review.id} ${review.inventory}`
      const earlier = known.get(key)
      if (earlier) return yield* keepRecent(known, MOST_REMEMBERED, key, earlier)
      const fiber = yield* Effect.forkDaemon(load(review))
      const loading = keepRecent(known, MOST_REMEMBERED, key, Fiber.join(fiber))
      // The fiber would keep the request that started it, with all its text.
      fiber.addObserver((exit) => {
        if (known.get(key) !== loading) return
        if (exit._tag === "Success") known.set(key, exit)
        else known.delete(key)
      })
      return yield* loading
    })

    const put = Effect.fn("Inventories.put")(function* (id: ReviewId, inventory: Inventory) {
      const hash = yield* contents.put(id, JSON.stringify(inventory))
      keepRecent(known, MOST_REMEMBERED, `${id} ${hash}`, Effect.succeed(inventory))
      return hash
    })

    const storeSurvey = Effect.fn("Inventories.storeSurvey")(function* (review: Review) {
      const inventory = yield* of(review)
      if (Object.keys(inventory.files).length === 0) return
      const events: ReadonlyArray<Event> = [
        { type: "read", documents: [], inventory: yield* put(review.id, inventory) }
      ]
      yield* reviews.update(review.id, (now) => Effect.succeed(now.inventory === review.inventory ? events : []))
    }, Effect.ignore)

    /**
     * Takes a new review's fingerprints: in a large folder, once its page has had time to load. No change is missed
     * meanwhile, but a file that is merely touched counts as changed, and an edit has no earlier text to be marked against.
     */
    const complete = (review: Review, isLarge: boolean): Effect.Effect<void> =>
      isLarge
        ? Effect.asVoid(Effect.forkDaemon(Effect.interruptible(Effect.delay(storeSurvey(review), PAGE_LOAD_MILLIS))))
        : Effect.flatMap(Effect.forkDaemon(storeSurvey(review)), (survey) =>
            Effect.ignore(Effect.timeout(Effect.interruptible(Fiber.await(survey)), MOST_WAITED_MILLIS))
          )

    /** Stores the names in a new review's folder. That is all that has to be done before its link is given out. */
    const begin = Effect.fn("Inventories.begin")(function* (id: ReviewId, subject: Subject, readAt: number) {
      const paths = yield* listed(subject)
      const names = JSON.stringify({ readAt, paths } satisfies Listing)
      return {
        inventory: subject.files?.folder === undefined ? undefined : yield* contents.put(id, names),
        afterwards: (review: Review) =>
          subject.files ? complete(review, paths.length > MOST_SURVEYED_AT_ONCE) : Effect.void
      }
    })

    /** The assets of each document: as they are now for those that the review holds. */
    const assetsNow = (review: Review, { assets }: Inventory, isThere: (document: string) => boolean) =>
      Effect.map(surveys.assetsOfHeld(review), (held) =>
        [...new Map([...Object.entries(assets).filter(([document]) => isThere(document)), ...held])].filter(
          ([, files]) => files.length > 0
        )
      )

    const usersOf = (assets: Iterable<readonly [string, ReadonlyArray<string>]>): ReadonlyMap<string, string> =>
      new Map([...assets].flatMap(([document, files]) => files.map((file) => [file, document] as const)))

    const offered = Effect.fn("Inventories.offered")(function* (review: Review) {
      const paths = yield* listed(review.subject)
      const inventory = yield* of(review)
      const users = usersOf([...Object.entries(inventory.assets), ...(yield* assetsNow(review, inventory, () => true))])
      return { inventory, users, paths: new Set([...paths, ...users.keys(), ...Object.keys(inventory.files)]) }
    })

    /** An asset is served from the disk, so the screen may show one that has since been changed back. */
    const noteServed = ({ id, revision }: Review, file: string, bytes: Uint8Array): void => {
      const key = `${id} ${revision}`
      keepRecent(served, 4 * MOST_REMEMBERED, key, served.get(key) ?? new Map()).set(file, sha256(bytes))
    }

    const differences = Effect.fn("Inventories.differences")(function* (review: Review) {
      const { inventory, users, paths } = yield* offered(review)
      const shown = served.get(`${review.id} ${review.revision}`)
      const found = yield* inSlices(paths, (path): ReadonlyArray<Difference> => {
        const before = inventory.files[path]
        const now = fingerprintOf(directory, path, before)
        const assetOf = users.get(path)
        if (!now) return before ? [{ path, what: "removed", assetOf }] : []
        const isAsShown = !now.hash || (shown?.get(path) ?? now.hash) === now.hash
        return before && isSame(before, now) && isAsShown
          ? []
          : [{ path, what: before ? "edited" : "added", assetOf, now }]
      })
      return found.flat()
    })

    const isAsOffered = Effect.fn("Inventories.isAsOffered")(function* (review: Review, file: string) {
      const before = (yield* of(review)).files[file]
      return before !== undefined && isSame(before, fingerprintOf(directory, file, before) ?? {})
    })

    /** Changes whenever one of the files may have. */
    const stamp = (review: Review): Effect.Effect<string> =>
      offered(review).pipe(
        Effect.flatMap(({ paths }) => inSlices(paths, (file) => `${file} ${directory.facts(file)?.stamp}`)),
        Effect.match({
          onFailure: ({ message }) => message,
          onSuccess: (stamps) => [...stamps, ...(served.get(`${review.id} ${review.revision}`) ?? [])].join()
        })
      )

    const keptTexts = yield* remembered(2, (id: ReviewId, hash: string) => contents.json(KeptTexts, id, hash))

    /** What a file held before it changed, if that was kept. */
    const earlierText = Effect.fn("Inventories.earlierText")(function* (review: Review, file: string) {
      const { files, kept } = yield* of(review)
      const all = yield* Effect.allSuccesses(kept.map((hash) => keptTexts(review.id, hash)))
      return all.map((texts) => texts[files[file]?.hash ?? ""]).find((text) => text !== undefined)
    })

    /**
     * Stores the inventory for `next`, which is `review` with `taken` and `read` taken in, unless it is the same.
     * What `read` newly refers to has not been on the screen, so it joins as it is now.
     */
    const revise = Effect.fn("Inventories.revise")(function* (
      review: Review,
      next: Review,
      taken: ReadonlyArray<Difference>,
      read: ReadonlyArray<Document>
    ) {
      const before = yield* of(review)
      const files = { ...before.files }
      const moved = { ...before.assets }
      for (const { path, from, now } of taken) {
        delete files[from ?? path]
        if (now) files[path] = now
        if (from) moved[path] = before.assets[from] ?? []
      }
      const held = new Set(filesHeld(next).map(({ path }) => path))
      const assets = yield* assetsNow(next, { ...before, assets: moved }, (file) => file in files || held.has(file))
      const users = usersOf(assets)
      // An asset that nothing uses any more is let go, unless its source is shown or its removal has yet to be.
      for (const file of usersOf(Object.entries(before.assets)).keys())
        if (!users.has(file) && !documentAt(next, file) && directory.facts(file)) delete files[file]
      const joining = [...usersOf(assets.filter(([user]) => read.some(({ path }) => path === user))).keys()].filter(
        (file) => !(file in files)
      )
      const sources = yield* inSlices(joining, (file) => {
        const fingerprint = fingerprintOf(directory, file)
        if (fingerprint) files[file] = fingerprint
        return [file, surveys.sourceOf(file)] as const
      })
      const kept = [...before.kept, ...(yield* surveys.keep(review, files, sources))]
      const inventory = { files, assets: Object.fromEntries(assets), kept }
      return JSON.stringify(inventory) === JSON.stringify(before) ? undefined : yield* put(review.id, inventory)
    })

    return { listing, begin, of, noteServed, differences, isAsOffered, stamp, earlierText, revise }
  })
}) {}
