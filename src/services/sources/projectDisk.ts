import { realpathSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { MOST_FILE_BYTES } from "../../domain/errors/review.ts"
import { isPlainlyVisible, mayBeServed, REPOSITORY_MARKS } from "../../domain/project/files.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { DataDir } from "../DataDir.ts"
import { Directory } from "../Directory.ts"
import { walk } from "../folderWalk.ts"
import { pathFrom } from "../pathFrom.ts"
import { Callers } from "../store/Callers.ts"
import { Vcs } from "../vcs/Vcs.ts"

const realPathOf = (path: string): string | undefined =>
  Either.getOrUndefined(Either.try(() => realpathSync.native(path)))

/** A project's files as they are on the disk now. */
export const makeProjectDisk = Effect.gen(function* () {
  const directory = yield* Directory
  const vcs = yield* Vcs
  const dataDir = yield* DataDir
  const { checkout } = yield* Callers
  const store = realPathOf(dataDir) ?? dataDir
  const home = realPathOf(homedir())

  /** A home folder that is a repository would track every hidden file in it, so it does not count as one. */
  const repositoryAround = (start: string): string | undefined => {
    for (let folder = start; folder !== dirname(folder) && folder !== home; folder = dirname(folder))
      if (REPOSITORY_MARKS.some((mark) => directory.facts(join(folder, mark)))) return folder
    return undefined
  }

  /** Judges paths from a root by name. The data directory holds every review's secret, and may lie in a project. */
  const servedUnder = (root: string) => {
    const inside = pathFrom(root, store)
    return (path: string): boolean => mayBeServed(path) && !(inside && path.startsWith(`${inside}/`))
  }

  /** A link is listed only if it can be read, which takes a target that is listed too. */
  const listRepository = Effect.fn("disk.listRepository")(function* (id: ReviewId, root: string) {
    const { files, mayBeLinks } = yield* vcs.filesOnDisk(checkout(id, root))
    const isServed = servedUnder(root)
    return [...files].filter((path) => {
      if (!mayBeLinks.has(path) || directory.facts(join(root, path))?.isFile) return true
      const real = realPathOf(join(root, path))
      const target = real && pathFrom(root, real)
      return target && files.has(target) && isServed(target)
    })
  })

  const list = Effect.fn("disk.list")(function* (id: ReviewId, root: string) {
    if (repositoryAround(root)) return { files: yield* listRepository(id, root), cutShort: false }
    const { files, cutShort } = yield* walk(directory, root, () => true)
    return { files: files.filter(isPlainlyVisible), cutShort }
  })

  /** Where each of the paths that may be read really leads. Both a link and its target have to belong to the project. */
  const locate = Effect.fn("disk.locate")(function* (id: ReviewId, root: string, paths: ReadonlyArray<string>) {
    const isRepository = repositoryAround(root) !== undefined
    const isServed = servedUnder(root)
    const candidates = paths.flatMap((path) => {
      const real = realPathOf(join(root, path))
      const target = real && pathFrom(root, real)
      if (!real || !target || !isServed(target)) return []
      if (isRepository) return { path, real, repository: root, names: [path, target] }
      if (!isPlainlyVisible(path) || !isPlainlyVisible(target)) return []
      // A plain folder may hold repositories, each of which has the say over its own files.
      const repository = repositoryAround(dirname(real))
      return { path, real, repository, names: repository ? [pathFrom(repository, real) ?? ""] : [] }
    })
    const located = new Map<string, string>()
    for (const repository of new Set(candidates.map((file) => file.repository))) {
      const files = candidates.filter((file) => file.repository === repository)
      const asked = [...new Set(files.flatMap(({ names }) => names))]
      const known = repository ? (yield* vcs.filesOnDisk(checkout(id, repository), asked)).files : new Set()
      for (const { path, real, names } of files) if (names.every((name) => known.has(name))) located.set(path, real)
    }
    return located
  })

  const read = Effect.fn("disk.read")(function* (id: ReviewId, root: string, paths: ReadonlyArray<string>) {
    const contents = new Map<string, Uint8Array | "tooLarge">()
    for (const [path, real] of yield* locate(id, root, paths)) {
      const facts = directory.facts(real)
      const bytes = facts?.isFile && (facts.size > MOST_FILE_BYTES ? "tooLarge" : directory.bytes(real))
      if (bytes) contents.set(path, bytes)
    }
    return contents
  })

  /** Differs after any write to the file. */
  const stampOf = (root: string, path: string): string =>
    directory.facts(realPathOf(join(root, path)) ?? "")?.stamp ?? ""

  return { repositoryAround, servedUnder, list, read, stampOf }
})
