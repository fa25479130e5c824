import * as Effect from "effect/Effect"
import { pairsOf } from "../../../domain/diff/between.ts"
import type { Side } from "../../../domain/diff/model.ts"
import { hasPictureName, isPicture } from "../../../domain/diff/pictures.ts"
import { isSecret } from "../../../domain/diff/secretFiles.ts"
import type { StoredFile } from "../../../domain/diff/snapshot.ts"
import { OutsideReview } from "../../../domain/errors/review.ts"
import { Unreadable } from "../../../domain/errors/target.ts"
import { linkedPath } from "../../../domain/protocol/linkedPath.ts"
import type { PictureSpot } from "../../../domain/protocol/pageCalls.ts"
import type { Review } from "../../../domain/review/review.ts"
import { endsOf } from "../../../domain/revisions/shownDiffs.ts"
import { MEGABYTE, maxMegabytes } from "../../../domain/targets/fileTypes.ts"
import { sha256 } from "../../files.ts"
import { Callers } from "../../store/Callers.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { DiffStore } from "../../store/DiffStore.ts"
import { Vcs } from "../../vcs/Vcs.ts"
import { makeProjectDisk } from "../projectDisk.ts"
import { DiffTexts } from "./DiffTexts.ts"
import { unchangedBytes } from "./wholeFiles.ts"

const MEGABYTES = maxMegabytes("picture")

/** Gives a function that stores one side of a changed picture, or a picture that a changed text shows. */
export const makeDiffPictures = Effect.gen(function* () {
  const vcs = yield* Vcs
  const callers = yield* Callers
  const contents = yield* ContentStore
  const store = yield* DiffStore
  const texts = yield* DiffTexts
  const disk = yield* makeProjectDisk

  const read = Effect.fn("diffPictures.read")(function* (review: Review, hash: string, file: StoredFile, side: Side) {
    const { id } = review
    const { repository } = yield* store.get(id, hash)
    const { path, patch, stub } = file
    const origin = review.subject.diff
    const bytes =
      origin?.type === "files" && file.whole === "unchanged"
        ? yield* unchangedBytes(origin.root, file, MEGABYTES * MEGABYTE)
        : repository && (yield* vcs.sideBytes(callers.checkout(id, repository), file, side, MEGABYTES * MEGABYTE))
    if (bytes) return bytes
    // An SVG can be made from its lines.
    const made = patch === "" ? undefined : yield* texts.side(id, hash, path, side)
    if (made?.isWhole) return Buffer.from(made.text)
    const reason = !repository
      ? "the diff does not hold the whole picture"
      : (stub?.bytes ?? 0) > MEGABYTES * MEGABYTE
        ? `a picture may have ${MEGABYTES}MB at most`
        : "the file has changed, and this version of it was not kept"
    return yield* new Unreadable({ path, reason })
  })

  /** A working tree forgets a picture when it changes, so the store notes which version each one was. */
  const kept = Effect.fn("diffPictures.kept")(function* (review: Review, hash: string, file: StoredFile, side: Side) {
    const { id } = review
    const isThere = file.status !== (side === "old" ? "added" : "deleted")
    if (!isThere || !isPicture(file) || isSecret(file)) return yield* new OutsideReview({ reference: file.path })
    const note = `${sha256((side === "old" ? file.oldId : file.newId) ?? `${side} ${file.version}`)}.picture`
    const known = yield* Effect.option(contents.text(id, note))
    if (known._tag === "Some") return known.value
    const name = yield* contents.putPicture(id, yield* read(review, hash, file, side), file.path)
    return yield* Effect.as(contents.putAs(id, note, name), name)
  })

  /** One that the diff does not list is read as the code view reads a file. */
  const shownBy = Effect.fn("diffPictures.shownBy")(function* (
    review: Review,
    hash: string,
    { path: from, reference, side }: { path: string; reference: string; side: Side }
  ) {
    const { id } = review
    const outside = new OutsideReview({ reference })
    const { files, repository, base } = yield* store.get(id, hash)
    const path = linkedPath(from, reference)
    const isLeft = ({ status, oldPath }: StoredFile): boolean => status === "renamed" && oldPath === path
    const listed = (side === "old" && files.find(isLeft)) || files.find((file) => file.path === path)
    if (listed) return yield* kept(review, hash, listed, side)
    if (!repository || files.some(isLeft) || !hasPictureName(path) || !disk.servedUnder(repository)(path))
      return yield* outside
    const found = yield* base
      ? vcs.contentsInCommit(callers.checkout(id, repository), base, [path])
      : disk.read(id, repository, [path])
    const bytes = found.get(path)
    return yield* bytes && bytes !== "tooLarge" ? contents.putPicture(id, bytes, path) : outside
  })

  return Effect.fn("diffPictures.at")(function* (review: Review, spot: PictureSpot) {
    const { id } = review
    const { path, side = "new", showing, reference } = spot
    const outside = new OutsideReview({ reference: path })
    if (!showing || !("from" in showing)) {
      const hash = showing?.snapshot ?? review.diff?.snapshot ?? (yield* outside)
      if (reference !== undefined) return yield* shownBy(review, hash, { path, reference, side })
      const { files } = yield* store.get(id, hash)
      return yield* kept(review, hash, files.find((file) => file.path === path) ?? (yield* outside), side)
    }
    const { earlier, later } = endsOf(review, showing) ?? (yield* outside)
    if (reference !== undefined)
      return yield* shownBy(review, (side === "old" ? earlier : later).snapshot, { path, reference, side: "new" })
    const pairs = pairsOf(yield* store.get(id, earlier.snapshot), yield* store.get(id, later.snapshot))
    const { was, now } =
      pairs.find((pair) => pair.now?.path === path) ??
      pairs.find((pair) => pair.was?.path === path || pair.was?.oldPath === path) ??
      (yield* outside)
    // Where only one revision lists the file, the other has what the base has.
    if (now && (side === "new" || !was)) return yield* kept(review, later.snapshot, now, side)
    return yield* kept(review, earlier.snapshot, was ?? (yield* outside), side === "old" ? "new" : "old")
  })
})
