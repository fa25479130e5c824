import { parsePatch } from "diff/lib/patch/parse.js"
import { BadPatch } from "../errors/patch.ts"
import type { ChangedFile } from "./model.ts"
import { type Hunks, readHunks, startsNames, withoutReturn } from "./patchHunks.ts"
import { isAbsent, NO_FILE, nameOn, pathInPair, pathOf } from "./patchNames.ts"

export type PatchedFile = Omit<ChangedFile, "version"> &
  Hunks & {
    /** The `old..new` object ids, which are all that tells two versions of a binary file apart. */
    readonly objects?: string
    /** The one that it belongs to, in a patch that names its commits. */
    readonly commit?: string
  }

const EXTENDED = /^(index|(old|new|new file|deleted file) mode|(rename|copy) (from|to)|(dis)?similarity index) /
const BINARY = /^(Binary files .* differ|GIT binary patch)$/
/** No object, or the empty one under SHA-1 or SHA-256. */
const NOTHING = /^(0+$|e69d|473a)/

export const NO_HUNKS: Hunks = { hunks: "", additions: 0, deletions: 0 }

/** Reads the file that starts at a `diff --git` or `---` line, and throws `BadPatch`. */
export const readFile = (lines: ReadonlyArray<string>, from: number): { file: PatchedFile; end: number } => {
  const lineAt = (at: number): string => withoutReturn(lines[at])
  const pair = /^diff --git (.*)/s.exec(lineAt(from))?.[1]
  let at = pair === undefined ? from : from + 1
  const extended: Array<string> = []
  while (EXTENDED.test(lineAt(at))) extended.push(lineAt(at++))
  // The package finds names only behind `a/` and `b/`, so it gets the extended headers alone.
  const [git] = parsePatch(["diff --git a/x b/x", ...extended].join("\n"))
  const [, oldId = "", newId = "", mode] = /^index (\w+)\.\.(\w+)(?: (\d+))?/m.exec(extended.join("\n")) ?? []
  const isBinary = BINARY.test(lineAt(at))
  const hasNames = startsNames(lines, at)
  const [oldName, newName] = hasNames ? [nameOn(lineAt(at)), nameOn(lineAt(at + 1))] : ["", ""]
  const { end, ...hunks } = hasNames ? readHunks(lines, at + 2) : { ...NO_HUNKS, end: isBinary ? at + 1 : at }

  const isMoved = git?.isRename || git?.isCopy
  const isAdded = git?.isCreate || (hasNames && isAbsent(lineAt(at)) && hunks.hunks.startsWith("@@ -0,0 "))
  const isDeleted = git?.isDelete || (hasNames && isAbsent(lineAt(at + 1)) && /^@@ \S+ \+0,0 /.test(hunks.hunks))
  const hasBothNames = hasNames && oldName !== NO_FILE && newName !== NO_FILE
  const named = pair === undefined || hasBothNames ? pathOf(oldName, newName) : pathInPair(pair, " ")
  const path = isMoved ? git.newFileName?.slice(2) : named
  if (!path || path === NO_FILE) throw new BadPatch({ fault: "noName", line: from + 1 })

  const hasNewContent = oldId !== newId && !(NOTHING.test(oldId) && NOTHING.test(newId))
  const lacksLines =
    !isBinary && hunks.hunks === "" && (hasNames || hasNewContent || !(isMoved || git?.oldMode || git?.newMode))
  // `git diff --irreversible-delete` leaves out what a deleted file held.
  if (lacksLines && (hasNames || !isDeleted)) throw new BadPatch({ fault: "noHunks", line: from + 1 })

  const file: PatchedFile = {
    path,
    oldPath: isMoved ? git.oldFileName?.slice(2) : undefined,
    status: git?.isRename ? "renamed" : git?.isCopy ? "copied" : isAdded ? "added" : isDeleted ? "deleted" : "modified",
    oldMode: git?.oldMode ?? mode,
    newMode: git?.newMode ?? mode,
    objects: oldId ? `${oldId}..${newId}` : undefined,
    stub: isBinary ? { reason: "binary" } : lacksLines ? { reason: "unavailable" } : undefined,
    ...hunks
  }
  return { file, end }
}

/** Git writes a change of type, such as from a file to a link, as a deletion and then an addition. */
export const retyped = (deleted: PatchedFile, added: PatchedFile): PatchedFile => {
  const range = (count: number): string => `${Math.min(count, 1)},${count}`
  const body = [deleted, added].map(({ hunks }) => hunks.slice(hunks.indexOf("\n") + 1)).join("")
  const stub = deleted.stub ?? added.stub
  const hunks = `@@ -${range(deleted.deletions)} +${range(added.additions)} @@\n${body}`
  const lines = stub || body === "" ? NO_HUNKS : { hunks, deletions: deleted.deletions }
  return { ...added, ...lines, status: "modified", oldMode: deleted.oldMode, stub }
}
