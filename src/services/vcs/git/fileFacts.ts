import * as Effect from "effect/Effect"
import { fieldsOf } from "../../../domain/diff/gitOutput.ts"
import { type FileChange, HUGE_BYTES } from "../../../domain/diff/snapshot.ts"
import { MEGABYTE } from "../../../domain/targets/fileTypes.ts"
import type { Range, Repository } from "./history.ts"
import * as git from "./runGit.ts"
import { statIn } from "./untrackedFiles.ts"

// What a diff does not say about its files. Paths here are byte strings.

const MOST_DOUBTED_FILES = 200
const MOST_DOUBTED_BYTES = 10 * MEGABYTE

const isBinary = ({ stub }: FileChange): boolean => stub?.reason === "binary"

const attributesOf = Effect.fn("fileFacts.attributesOf")(function* (
  repository: Repository,
  files: ReadonlyArray<FileChange>
) {
  if (files.length === 0) return []
  const input = Buffer.from(files.map(({ path }) => `${path}\0`).join(""), "latin1")
  const args = ["check-attr", "-z", "--stdin", "linguist-generated", "diff"]
  const values = fieldsOf(yield* git.byteString(repository, args, { input }))
    .filter((_, n) => n % 3 === 2)
    .map((value) => (value === "unspecified" ? undefined : value))
  return files.map((_, n) => ({ generated: values[n * 2], diff: values[n * 2 + 1] }))
})

const sizesOf = Effect.fn("fileFacts.sizesOf")(function* (
  repository: Repository,
  { to }: Pick<Range, "to">,
  files: ReadonlyArray<FileChange>
) {
  const ids = files.flatMap(({ oldId, newId }) => [oldId, to !== "worktree" && newId].filter(Boolean))
  const input = `${ids.join("\n")}\n`
  const listed = ids.length === 0 ? "" : yield* git.text(repository, ["cat-file", "--batch-check"], { input })
  const sizes = new Map(listed.split("\n").map((line) => [line.split(" ")[0], Number(line.split(" ")[2]) || 0]))
  return new Map(
    files.map(({ path, oldId, newId }) => {
      const after = to === "worktree" ? statIn(repository.root, path)?.size : sizes.get(newId)
      return [path, { before: sizes.get(oldId) ?? 0, after: (newId && after) || 0 }]
    })
  )
})

/**
 * Marks generated files, and tells huge files from binary ones, which git does not.
 * `doubted` are those that git may have called binary only because an attribute told it to.
 */
export const withFacts = Effect.fn("fileFacts.withFacts")(function* (
  repository: Repository,
  range: Pick<Range, "to">,
  found: ReadonlyArray<FileChange>
) {
  const [attributes, sizes] = yield* Effect.all(
    [attributesOf(repository, found), sizesOf(repository, range, found.filter(isBinary))],
    { concurrency: "unbounded" }
  )
  const files = found.map((file, n): FileChange => {
    const mark = attributes[n]?.generated
    const marked = { ...file, generated: mark === undefined ? mark : mark === "set" || mark === "true" }
    const size = sizes.get(file.path)
    if (!size) return marked
    const most = Math.max(size.before, size.after)
    const bytes = file.newId ? size.after : size.before
    return { ...marked, stub: most > HUGE_BYTES ? { reason: "huge", bytes: most } : { reason: "binary", bytes } }
  })
  const cost = ({ path }: FileChange): number => (sizes.get(path)?.before ?? 0) + (sizes.get(path)?.after ?? 0)
  let room = MOST_DOUBTED_BYTES
  const doubted = files
    .filter((file, n) => isBinary(file) && attributes[n]?.diff !== undefined)
    .sort((a, b) => cost(a) - cost(b))
    .slice(0, MOST_DOUBTED_FILES)
    .filter((file) => {
      room -= cost(file)
      return room >= 0
    })
  return { files, doubted }
})
