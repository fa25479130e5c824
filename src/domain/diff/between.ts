import { hasShifted, interdiff, patchBetween, rebased } from "./interdiff.ts"
import type { Course } from "./model.ts"
import { reversed } from "./patchComparison.ts"
import { pathInNext } from "./renames.ts"
import { patched } from "./sides.ts"
import type { FileChange, Snapshot, StoredFile } from "./snapshot.ts"

/** One file in two revisions of a code review. It is in at least one of their diffs. */
export interface FilePair {
  readonly was?: StoredFile | undefined
  readonly now?: StoredFile | undefined
}

/** How a file went from one revision to another. */
export interface Step extends FileChange {
  readonly course?: Course | undefined
  /** Given where a side is not the file as its revision shows it. The earlier text is `oldText`. */
  readonly newText?: string | undefined
}

/** A pair's whole texts in the base of each revision, where they can be had. `null` is a file that is not there. */
export interface Bases {
  readonly earlier?: string | undefined
  readonly later?: string | null | undefined
}

const renamedAway = ({ files }: Snapshot): ReadonlySet<string | undefined> =>
  new Set(files.map(({ status, oldPath }) => (status === "renamed" ? oldPath : undefined)))

export const pairsOf = (before: Snapshot, after: Snapshot): ReadonlyArray<FilePair> => {
  const unpaired = new Map(after.files.map((file) => [file.path, file]))
  const pairs = before.files.map((was): FilePair => {
    const stays = unpaired.get(was.path)?.status === was.status
    const now = unpaired.get(stays ? was.path : pathInNext(before, after, was.path))
    if (now) unpaired.delete(now.path)
    return { was, now }
  })
  // Git calls the same two files a rename, or a deletion and an addition, by how alike they are just then.
  const [goneBefore, goneAfter] = [renamedAway(before), renamedAway(after)]
  return [
    ...pairs.filter(({ was, now }) => now || was?.status !== "deleted" || !goneAfter.has(was.path)),
    ...[...unpaired.values()].flatMap((now) => (now.status === "deleted" && goneBefore.has(now.path) ? [] : { now }))
  ]
}

/** Where the base has it, if it does. */
const originOf = ({ status, oldPath, path }: StoredFile): string | undefined =>
  status === "added" ? undefined : (oldPath ?? path)

/** Where a file that has left the diff would stand. */
export const homeOf = (was: StoredFile): string => (was.status === "renamed" && was.oldPath) || was.path

const hasNoLines = (file: StoredFile): boolean => file.stub !== undefined && file.patch === ""

const sharesBase = (was: StoredFile, now: StoredFile): boolean =>
  originOf(was) === originOf(now) &&
  was.oldId === now.oldId &&
  (was.oldText !== undefined && now.oldText !== undefined
    ? was.oldText === now.oldText
    : was.oldId !== undefined || !hasShifted(was.patch, now.patch))

/** Most pairs are settled by their hunks alone. */
export const needsBases = ({ was, now }: FilePair, isSameBase: boolean): boolean =>
  was !== undefined &&
  !was.secret &&
  !now?.secret &&
  (now ? was.version !== now.version && !sharesBase(was, now) : !isSameBase || !!was.oldPath)

const statusOf = (existed: boolean, exists: boolean, isMoved: boolean): Step["status"] =>
  !existed && exists ? "added" : existed && !exists ? "deleted" : isMoved ? "renamed" : "modified"

const withoutHeaders = (patch: string): string => patch.replace(/^@@ .*$/gm, "")

type Lines = Pick<Step, "patch" | "course" | "oldText" | "stub">

const linesBetween = (was: StoredFile, now: StoredFile, { earlier, later }: Bases, isSameBase: boolean): Lines => {
  if (was.version === now.version) return { patch: "" }
  // The earlier lines of a secret were not kept.
  if (now.secret) return { patch: "", course: "full" }
  if (hasNoLines(now)) return { patch: "", stub: now.newId && now.newId === was.newId ? undefined : now.stub }
  const inFull: Lines = { patch: now.patch, course: "full" }
  if (hasNoLines(was)) return inFull
  const direct = sharesBase(was, now) ? interdiff(was.patch, now.patch) : undefined
  if (direct !== undefined) return { patch: direct }
  if (earlier === undefined || typeof later !== "string")
    return withoutHeaders(was.patch) === withoutHeaders(now.patch) ? { patch: "" } : inFull
  const [old, next] = [patched(earlier, was.patch), patched(later, now.patch)]
  // The work that was seen has been committed, or only git's idea of the file's source has changed.
  if (old === later || old === next || isSameBase) return { patch: patchBetween(old, next) }
  const oldText = originOf(was) === originOf(now) ? rebased(old, earlier, later) : undefined
  return oldText === undefined
    ? { patch: patchBetween(old, next), course: "mixed" }
    : { patch: patchBetween(oldText, next), course: "rebased", oldText }
}

const staying = (was: StoredFile, now: StoredFile, bases: Bases, isSameBase: boolean): Step => {
  const lines = linesBetween(was, now, bases, isSameBase)
  if (lines.course === "full") return { ...now, oldText: undefined, course: "full" }
  const oldPath = was.path === now.path ? undefined : was.path
  const status = statusOf(was.status !== "deleted", now.status !== "deleted", oldPath !== undefined)
  const isSame = status === "modified" && !lines.patch && !lines.stub && was.newMode === now.newMode
  const { path, generated, conflicted, hidden, newMode } = now
  const described = { path, oldPath, status, generated, conflicted, hidden, oldMode: was.newMode, newMode }
  return { ...described, ...lines, ...(isSame && { course: "unchanged" }) }
}

/** A file that has left the diff equals its base: because the change was undone, or because the base has it now. */
const leaving = (was: StoredFile, { earlier, later }: Bases, isSameBase: boolean): Step | undefined => {
  const path = homeOf(was)
  const oldPath = path === was.path ? undefined : was.path
  const isNew = was.status === "added" || was.status === "copied"
  const exists = later === undefined ? !isNew : later !== null
  const status = statusOf(was.status !== "deleted", exists, oldPath !== undefined)
  const described = { path, oldPath, status, generated: was.generated, oldMode: was.newMode, newMode: was.oldMode }
  if (earlier === undefined || later === undefined || hasNoLines(was)) {
    const stub = hasNoLines(was) ? was.stub : undefined
    return { ...described, patch: reversed(was.patch), stub, course: isSameBase ? "reverted" : "left" }
  }
  const [old, newText] = [patched(earlier, was.patch), later ?? ""]
  const isUndone = isNew ? later === null : later === earlier
  if (!isUndone && old === newText && exists === (was.status !== "deleted")) return undefined
  // A rename that was committed leaves nothing at the old name.
  if (oldPath && later === null) return undefined
  return { ...described, patch: patchBetween(old, newText), newText, course: isUndone ? "reverted" : "mixed" }
}

/** Nothing for a file whose change has become part of the base. */
export const stepOf = ({ was, now }: FilePair, bases: Bases, isSameBase: boolean): Step | undefined =>
  was && now
    ? staying(was, now, bases, isSameBase)
    : was
      ? leaving(was, bases, isSameBase)
      : now && { ...now, oldText: undefined }
