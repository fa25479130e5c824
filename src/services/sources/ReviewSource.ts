import type { Effect } from "effect/Effect"
import type { Reading } from "../../domain/ask/prompt.ts"
import type { Side } from "../../domain/diff/model.ts"
import type { Snapshot } from "../../domain/diff/snapshot.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import type { Delivery } from "../../domain/feedback/delivery.ts"
import type { Uncovered } from "../../domain/feedback/partialApproval.ts"
import type { ReadOnly } from "../../domain/fixes/rules.ts"
import type { PictureSpot } from "../../domain/protocol/pageCalls.ts"
import type { Boot } from "../../domain/protocol/pageProtocol.ts"
import type { Material } from "../../domain/protocol/serverProtocol.ts"
import type { Anchor } from "../../domain/review/comment.ts"
import type { Event } from "../../domain/review/events.ts"
import type { Difference } from "../../domain/review/inventory.ts"
import type { Request } from "../../domain/review/request.ts"
import type { Review } from "../../domain/review/review.ts"
import type { Content, Subject } from "../../domain/review/subject.ts"
import type { Lineage } from "../../domain/revisions/lineage.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import type { Place } from "../../domain/text/place.ts"

/** Something that a review offers and that is no longer as it was shown: what it is now, or why that cannot be told. */
export type Change = { readonly path: string } & (
  | { readonly content: Content }
  | { readonly difference: Difference }
  | { readonly snapshot: Snapshot }
  | { readonly failure: Failure; readonly isGone?: boolean }
)

/**
 * How hard to look for changes. A gate relies only on `full`. `local` leaves out the network, for which feedback does
 * not wait. `pageLoad` covers what a loading page shows anyway. `notice` is for an open page, and may go by file times.
 */
export type Look = "full" | "local" | "pageLoad" | "notice"

/** Where the files around a review are. Its source says so, and `ProjectFiles` decides which of them may be read. */
export interface Project {
  /** A real path. The project is the repository around it, or else this folder. */
  readonly folder: string
  /** For a code review, whose folder is the repository's root and whose comments name files from there. */
  readonly revision?: {
    /** Differs whenever any file does. */
    readonly stamp: string
    /** The commit that has the unchanged files. Without one they are read from the disk. */
    readonly commit: string | undefined
    /** Each changed file's text, which is nothing if it cannot be shown. A file that is gone has no reader. */
    readonly changed: ReadonlyMap<string, Effect<string | undefined, Failure> | undefined>
    /** The changed files that may hold a word which they did not have before. */
    readonly mayHaveGained: (word: string) => ReadonlyArray<string>
  }
}

export type Events = ReadonlyArray<Event>

type Answer<A> = Effect<A, Failure>

/** What a source says and does so that the person can edit its files. */
export interface SourceWriter {
  /** The paths that are no file, or none of the review's own targets. */
  readOnly(review: Review): Answer<ReadOnly>
  /** Names the text that the review holds for a path, if it has the path. */
  held(review: Review, path: string): Answer<string | undefined>
  /** The real path to write for a path that is not read-only. It fails if that is no longer the file that was shown. */
  locate(review: Review, path: string): Answer<{ file: string; isHtml: boolean }>
  /** Takes in the text that the person has just written, within the revision. Anyone else's change is left to be found. */
  takeInOwn(review: Review, path: string, text: string): Answer<Events>
}

/** Everything that the server does differently for one kind of review. */
export interface ReviewSource {
  /** Stores a new review's content. `afterwards` runs once the review exists. */
  begin(id: ReviewId, material: Material): Answer<{ events: Events; afterwards?: (review: Review) => Effect<void> }>
  /** Takes in a later opening, which gives no events if its content is the same. The `notice` is for its caller. */
  resume(
    review: Review,
    material: Material
  ): Answer<{ events: Events; subject: Subject; notice?: string | undefined; isReadAgain?: boolean }>

  changes(review: Review, look: Look): Effect<ReadonlyArray<Change>>
  /** Changes whenever the content may have, and is cheap enough to ask for often. */
  stamp(review: Review): Effect<string>
  /** The events that make changes the review's next revision. */
  takeIn(review: Review, changes: ReadonlyArray<Change>): Answer<Events>
  readonly writer: SourceWriter

  paths(review: Review): Answer<ReadonlyArray<string>>
  /** How much there is to read, in a few words. */
  size(review: Review): Answer<string>
  /** Whether any revision has had this path. */
  hasHad(review: Review, path: string): Answer<boolean>
  /** The paths that a name from the agent may mean, best first. A file that is offered but not yet open is opened. */
  pathsMeant(review: Review, name: { readonly typed: string; readonly real: string }): Answer<ReadonlyArray<string>>
  /** The text that the agent's lines and quotes refer to. */
  text(review: Review, path: string): Answer<{ hash: string; text: string; side?: Side }>
  /** Stores the picture that is at a spot now, or in the diff that is named, and gives its name. */
  picture(review: Review, spot: PictureSpot): Answer<string>
  /** The texts that an anchor's file has had, through any renaming. */
  lineage(review: Review, anchor: Anchor): Answer<Lineage>
  /** What feedback adds to a place, so that the agent finds it. */
  landmarks(review: Review, anchor: Anchor, place: Place): Answer<Pick<Place, "trail" | "task" | "oldPath">>

  /** Nothing if there are no files around what is reviewed. */
  project(review: Review): Answer<Project | undefined>

  /** What a side question about a path is given to read. `around` is where its selection starts. */
  reading(review: Review, path: string | undefined, around: number | undefined): Answer<Reading | undefined>
  /** Whether it has been a file that may hold secrets, in any revision. */
  isSecret(review: Review, path: string): Answer<boolean>
  /** The built page that shows this kind, and the content that comes inside it. */
  openingPage(review: Review): Answer<Pick<Boot, "texts" | "diff"> & { file: string }>
  /** What one of these requests asked to have reviewed, and is not in view. */
  uncovered?(review: Review, askers: ReadonlyArray<Request>): Effect<Uncovered | undefined>
  /** An approval as those who asked are to get it, where it may cover less than they think. */
  qualify?(review: Review, approval: Delivery, askers: ReadonlyArray<Request>): Effect<Delivery>
}
