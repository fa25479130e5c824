import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import type { Origin } from "../../domain/review/request.ts"

/**
 * Names the project and the branch of the first folder that lies in a repository, or else the first folder. These are
 * only labels, so git's own files are read: starting git would slow every opening down.
 */
export const projectAmong = Effect.fn("projectAmong")(function* (folders: ReadonlyArray<string>, home: string) {
  const fs = yield* FileSystem
  const { basename, dirname, join, resolve } = yield* Path
  const textOf = (file: string) => Effect.orElseSucceed(fs.readFileString(file), () => "")

  for (const start of new Set(folders)) {
    for (let folder = start; folder !== dirname(folder) && folder !== home; folder = dirname(folder)) {
      // In a linked worktree or a submodule, `.git` is a file that names the real folder.
      const gitFolder = resolve(folder, /^gitdir: (.+)/.exec(yield* textOf(join(folder, ".git")))?.[1] ?? ".git")
      const head = yield* textOf(join(gitFolder, "HEAD"))
      if (head === "") {
        if (yield* Effect.isSuccess(fs.stat(join(folder, ".jj")))) return { project: basename(folder) } satisfies Origin
        continue
      }
      const repository = /^(.+?)(?:[\\/]?\.git|[\\/]\.bare)[\\/]worktrees[\\/][^\\/]+$/.exec(gitFolder)?.[1] ?? folder
      // With reftable, this file names `.invalid`. No real branch starts with a dot.
      return { project: basename(repository), branch: /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1] } satisfies Origin
    }
  }
  return { project: basename(folders[0] ?? "") } satisfies Origin
})
