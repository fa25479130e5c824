import * as Effect from "effect/Effect"
import { fieldsOf, SUBMODULE, SYMBOLIC_LINK } from "../../../domain/diff/gitOutput.ts"
import { MOST_FILE_BYTES } from "../../../domain/errors/review.ts"
import type { Hit } from "../../../domain/project/occurrences.ts"
import type { Checkout, SearchedIn } from "../Vcs.ts"
import * as git from "./runGit.ts"

// What the code view reads: the files around a change, on disk or in a commit.

/** More names than this might not fit on a command line, so git then lists everything. */
const MOST_NAMED = 50

const naming = (paths: ReadonlyArray<string> = []): ReadonlyArray<string> =>
  paths.length > MOST_NAMED ? [] : ["--", ...paths.map((path) => `:(literal)${path}`)]

const afterTab = (entry: string): string => entry.slice(entry.indexOf("\t") + 1)

export const filesOnDisk = Effect.fn("projectFiles.filesOnDisk")(function* (
  checkout: Checkout,
  among?: ReadonlyArray<string>
) {
  const options = ["-z", "-t", "--stage", "--cached", "--deleted", "--others", "--exclude-standard"]
  const files = new Set<string>()
  const deleted: Array<string> = []
  const mayBeLinks = new Set<string>()
  for (const entry of fieldsOf(yield* git.text(checkout, ["ls-files", ...options, ...naming(among)]))) {
    const path = entry[0] === "?" ? entry.slice(2) : afterTab(entry)
    if (entry[0] === "?" || entry.startsWith(SYMBOLIC_LINK, 2)) mayBeLinks.add(path)
    if (entry[0] === "R") deleted.push(path)
    // Git lists a repository inside this one as a folder, or as a submodule.
    else if (entry[0] === "?" ? !path.endsWith("/") : !entry.startsWith(SUBMODULE, 2)) files.add(path)
  }
  for (const path of deleted) files.delete(path)
  return { files, mayBeLinks }
})

const blobsIn = (checkout: Checkout, commit: string, options: ReadonlyArray<string>, among?: ReadonlyArray<string>) =>
  Effect.map(git.text(checkout, ["ls-tree", "-r", "-z", ...options, commit, ...naming(among)]), (listed) =>
    fieldsOf(listed).filter((entry) => !entry.startsWith(SUBMODULE) && !entry.startsWith(SYMBOLIC_LINK))
  )

export const filesInCommit = (checkout: Checkout, commit: string) =>
  Effect.map(blobsIn(checkout, commit, []), (entries) => entries.map(afterTab))

export const contentsInCommit = Effect.fn("projectFiles.contentsInCommit")(function* (
  checkout: Checkout,
  commit: string,
  paths: ReadonlyArray<string>
) {
  const wanted = new Set(paths)
  const blobs = (yield* blobsIn(checkout, commit, ["--long"], paths)).flatMap((entry) => {
    const [, , id, size] = entry.split(/\s+/, 4)
    return wanted.has(afterTab(entry)) ? { path: afterTab(entry), id, size: Number(size) } : []
  })
  const small = blobs.filter(({ size }) => size <= MOST_FILE_BYTES)
  const input = small.map(({ id }) => `${id}\n`).join("")
  const mostBytes = (small.length + 1) * 2 * MOST_FILE_BYTES
  const output = yield* git.bytes(checkout, ["cat-file", "--batch"], { input, mostBytes })
  const contents = new Map<string, Uint8Array | "tooLarge">(blobs.map(({ path }) => [path, "tooLarge"]))
  let end = -1
  for (const { path, size } of small) {
    // Each content has a line before it and a line end after it.
    const start = output.indexOf("\n", end + 1) + 1
    end = start + size
    contents.set(path, output.subarray(start, end))
  }
  return contents
})

export const linesWith = Effect.fn("projectFiles.linesWith")(function* (
  checkout: Checkout,
  word: string,
  where: SearchedIn
) {
  const scope =
    where === "worktree" ? ["--untracked"] : where === "folder" ? ["--no-index", "--exclude-standard"] : [where.commit]
  const options = ["-I", "-n", "-z", "-w", "-F", "--no-color", "--no-column", "--no-recurse-submodules"]
  const output = yield* git.text(checkout, ["grep", ...options, "-e", word, ...scope, "--"])
  const prefix = typeof where === "string" ? 0 : where.commit.length + 1
  return [...output.matchAll(/([^\0]+)\0(\d+)\0([^\n]*)\n?/gy)].map(
    ([, name = "", line, text = ""]): Hit => ({ path: name.slice(prefix), line: Number(line), text })
  )
})
