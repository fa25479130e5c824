import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { SUBMODULE } from "../../../domain/diff/gitOutput.ts"
import { messagesIn } from "../../../domain/diff/messages.ts"
import type { Side, SideText } from "../../../domain/diff/model.ts"
import { hunkLines, patched } from "../../../domain/diff/sides.ts"
import type { Snapshot, StoredFile } from "../../../domain/diff/snapshot.ts"
import { OutsideReview } from "../../../domain/errors/review.ts"
import { holdsPrivateKey } from "../../../domain/targets/secrets.ts"
import type { ReviewId } from "../../../domain/text/ids.ts"
import { writeAtomically, writing } from "../../files.ts"
import { remembered } from "../../remembered.ts"
import { Callers } from "../../store/Callers.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { DiffStore } from "../../store/DiffStore.ts"
import { Vcs } from "../../vcs/Vcs.ts"

/** The whole texts behind a diff's files. The old side comes from the repository, and the hunks make the new one. */
export class DiffTexts extends Effect.Service<DiffTexts>()("DiffTexts", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const vcs = yield* Vcs
    const contents = yield* ContentStore
    const { get } = yield* DiffStore
    const { checkout } = yield* Callers
    let secretsKept = 0

    const secretName = ({ version }: StoredFile): string => `${version}.secret`

    /** Stores the hunks of a secret that the person has asked for, so that comments on its lines keep their place. */
    const keepSecret = Effect.fn("DiffTexts.keepSecret")(function* (id: ReviewId, file: StoredFile, patch: string) {
      const path = contents.pathOf(id, secretName(file))
      yield* writing(path)(writeAtomically(fs, path, patch))
      secretsKept++
    })

    const keptSecret = (id: ReviewId, file: StoredFile): Effect.Effect<string | undefined> =>
      Effect.orElseSucceed(contents.text(id, secretName(file)), () => undefined)

    /** Nothing if it cannot be had, as when the repository has gone. */
    const oldSide = Effect.fn("DiffTexts.oldSide")(function* (
      id: ReviewId,
      { repository }: Snapshot,
      file: StoredFile
    ) {
      const { status, oldText, oldId = "", oldMode, patch, inside = "" } = file
      if (oldText !== undefined) return oldText
      if (status === "added" || status === "deleted" || oldMode === SUBMODULE) return hunkLines(patch, "old")
      if (repository === undefined || !/^[0-9a-f]+$/.test(oldId)) return undefined
      const blob = yield* Effect.option(vcs.content(checkout(id, join(repository, inside)), oldId))
      // A binary file that was only renamed has no stub.
      return blob._tag === "Some" && (patch || !blob.value.includes(0)) ? blob.value.toString() : undefined
    })

    /** A file that is not in the diff, as the base has it. `null` if it has none, and nothing if that cannot be told. */
    const inBase = Effect.fn("DiffTexts.inBase")(function* (
      id: ReviewId,
      { repository, base }: Snapshot,
      path: string
    ) {
      if (!repository || !base) return undefined
      const bytes = yield* Effect.orElseSucceed(vcs.fileAt(checkout(id, repository), base, path), () => undefined)
      return bytes && (bytes.includes(0) ? undefined : bytes.toString())
    })

    // To git a lone carriage return ends no line, and line numbers have to be git's.
    const putText = (id: ReviewId, text: string) => contents.put(id, text.replaceAll("\r\n", "\n"))

    /** As `inBase`, but gives the hash of the text in the content store. */
    const storedInBase = yield* remembered(5000, (id: ReviewId, hash: string, path: string) =>
      Effect.gen(function* () {
        const text = yield* inBase(id, yield* get(id, hash), path)
        return typeof text === "string" ? yield* putText(id, text) : text
      })
    )

    const makeSide = Effect.fn("DiffTexts.makeSide")(function* (id: ReviewId, hash: string, path: string, side: Side) {
      const snapshot = yield* get(id, hash)
      const listed = snapshot.files.find((other) => other.path === path)
      if (!listed) {
        const message = messagesIn(snapshot).get(path)
        return message === undefined ? undefined : { hash: yield* putText(id, message), isWhole: true }
      }
      const patch = listed.secret ? yield* keptSecret(id, listed) : undefined
      const file = patch === undefined ? listed : { ...listed, patch, stub: undefined }
      const whole = file.stub && !file.patch ? undefined : yield* oldSide(id, snapshot, file)
      // A key far from the hunks would be stored with the context.
      const old = whole && !file.secret && holdsPrivateKey(whole) ? undefined : whole
      const text = old === undefined ? hunkLines(file.patch, side) : side === "old" ? old : patched(old, file.patch)
      return { hash: yield* putText(id, text), isWhole: old !== undefined }
    })

    const madeSide = yield* remembered(
      5000,
      (id: ReviewId, hash: string, path: string, side: Side, _secretsKept: number) => makeSide(id, hash, path, side)
    )

    /** Where the content store has one side of a file, as it was at a snapshot. Nothing if the file is not in it. */
    const storedSide = (id: ReviewId, hash: string, path: string, side: Side) =>
      Effect.suspend(() => madeSide(id, hash, path, side, secretsKept))

    const side = Effect.fn("DiffTexts.side")(function* (id: ReviewId, hash: string, path: string, which: Side) {
      const stored = (yield* storedSide(id, hash, path, which)) ?? (yield* new OutsideReview({ reference: path }))
      return { ...stored, text: yield* contents.text(id, stored.hash) } satisfies SideText
    })

    return { putText, side, storedSide, oldSide, inBase, storedInBase, keepSecret, keptSecret }
  })
}) {}
