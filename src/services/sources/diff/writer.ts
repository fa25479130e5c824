import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { UNCOMMITTED } from "../../../domain/diff/commits.ts"
import { SUBMODULE, SYMBOLIC_LINK } from "../../../domain/diff/gitOutput.ts"
import { messagesIn } from "../../../domain/diff/messages.ts"
import { newSideOf, scopeOf } from "../../../domain/diff/scope.ts"
import { isSecret } from "../../../domain/diff/secretFiles.ts"
import type { Snapshot, StoredFile } from "../../../domain/diff/snapshot.ts"
import { NotWritten } from "../../../domain/errors/fix.ts"
import { type Review, withEvents } from "../../../domain/review/review.ts"
import { sha256 } from "../../files.ts"
import { DiffStore } from "../../store/DiffStore.ts"
import type { SourceWriter } from "../ReviewSource.ts"
import { DiffChanges } from "./DiffChanges.ts"
import { DiffTexts } from "./DiffTexts.ts"

/** The worktree, if that is where the new side is read. The index and a commit are no files to write. */
const rootOf = ({ subject: { diff }, diff: shown }: Review): string | undefined => {
  if (shown?.run && shown.run.last !== UNCOMMITTED) return undefined
  if (diff?.type === "files") return !diff.marks || newSideOf(diff.marks) === "worktree" ? diff.root : undefined
  return diff?.type === "git" && newSideOf(scopeOf(diff)) === "worktree" ? diff.root : undefined
}

const isPlainFile = (file: StoredFile): boolean =>
  file.status !== "deleted" && file.newMode !== SYMBOLIC_LINK && file.newMode !== SUBMODULE && !isSecret(file)

const fileIn = ({ files }: Snapshot, path: string): StoredFile | undefined => files.find((file) => file.path === path)

/** All that is compared about a file apart from its new text. One that has no changes has the mode of its base. */
const hasSameFrame = (...sides: ReadonlyArray<StoredFile | undefined>): boolean => {
  const [one, other] = sides.filter((file) => file && file.whole !== "unchanged")
  if (one && other) return one.oldId === other.oldId && one.newMode === other.newMode
  return !one || (one.status === "modified" && one.oldMode === one.newMode)
}

/** Lets the person write the changed files of a working tree. */
export const makeDiffWriter = Effect.gen(function* () {
  const fs = yield* FileSystem
  const store = yield* DiffStore
  const texts = yield* DiffTexts
  const { changes, compared, step } = yield* DiffChanges

  return {
    readOnly: (review) =>
      rootOf(review) === undefined
        ? Effect.succeed("all")
        : Effect.map(store.inView(review), (snapshot) => [
            ...snapshot.files.flatMap((file) => (isPlainFile(file) ? [] : file.path)),
            ...messagesIn(snapshot).keys()
          ]),
    held: Effect.fn("diffWriter.held")(function* (review, path) {
      const side = yield* texts.storedSide(review.id, review.diff?.snapshot ?? "", path, "new")
      // A file whose only change the person took back has left the diff.
      return side?.hash ?? review.splices.findLast((splice) => splice.path === path)?.to
    }),
    locate: Effect.fn("diffWriter.locate")(function* (review, path) {
      const root = rootOf(review) ?? (yield* new NotWritten({ path, reason: "notTarget" }))
      const real = (name: string) => Effect.orElseSucceed(fs.realPath(name), () => "")
      const [realRoot, file] = [yield* real(root), yield* real(join(root, path))]
      const hasChanged = (yield* changes(review, "full")).some((change) => change.path === path)
      if (hasChanged || file !== join(realRoot, path)) return yield* new NotWritten({ path, reason: "changed" })
      return { file, isHtml: false }
    }),
    takeInOwn: Effect.fn("diffWriter.takeInOwn")(function* (review, path, text) {
      const { id, subject } = review
      const held = yield* store.inView(review)
      const found = yield* changes(review, "full")
      const change = found.find((other) => other.path === path)
      if (!change || !("snapshot" in change)) return []
      const own = fileIn(change.snapshot, path)
      if (change.snapshot.base !== held.base || !hasSameFrame(fileIn(held, path), own)) return []
      const alone = { ...held, files: [...held.files.filter((file) => file.path !== path), ...(own ? [own] : [])] }
      const snapshot = found.length === 1 ? change.snapshot : alone
      const event = yield* compared(review, snapshot, subject.diff)
      // The agent may have written again before git read the file.
      const before = fileIn(held, path) && (yield* texts.storedSide(id, review.diff?.snapshot ?? "", path, "old"))
      const read = own ? yield* texts.storedSide(id, event.snapshot, path, "new") : before
      if (read?.hash !== sha256(text)) return []
      const events = [{ ...event, isSameRevision: true }]
      // Someone who is looking at the uncommitted changes alone goes on doing so.
      const staying = step(withEvents(review, events), review.diff?.run)
      return [...events, ...(yield* Effect.orElseSucceed(staying, () => []))]
    })
  } satisfies SourceWriter as SourceWriter
})
