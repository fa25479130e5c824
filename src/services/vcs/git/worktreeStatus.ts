import { join, posix, relative } from "node:path"
import * as Effect from "effect/Effect"
import { fieldsOf } from "../../../domain/diff/gitOutput.ts"
import { sha256 } from "../../files.ts"
import type { Checkout } from "../Vcs.ts"
import { decoded, encoded } from "./byteStrings.ts"
import type { Repository } from "./history.ts"
import { overlookedEntries } from "./indexEntries.ts"
import type { GitError } from "./runGit.ts"
import * as git from "./runGit.ts"
import { statIn } from "./untrackedFiles.ts"

// Cheap signs that a working tree has changed. They make no diff, and a gate never relies on them.

// File times come from a coarser clock.
const CLOCK_TICK_MILLIS = 20

const STATUS = [
  "status",
  "--porcelain=v2",
  "-z",
  "--branch",
  "--untracked-files=all",
  "--no-renames",
  "--ignore-submodules=none"
]

/** The head, each file that may differ from it or from the index, and the repositories inside that have changes. */
const statusOf = Effect.fn("worktreeStatus.statusOf")(function* (checkout: Checkout) {
  const [status, { hidden }] = yield* Effect.all([git.byteString(checkout, STATUS), overlookedEntries(checkout)], {
    concurrency: 2
  })
  const entries = fieldsOf(status)
  const pathIn = (entry: string): string => entry.replace(/^(\?|1( \S+){7}|u( \S+){9}) /, "")
  return {
    status,
    paths: [...entries.map(pathIn), ...hidden.map(({ path }) => path)],
    inner: entries
      .filter((entry) => /^([1u] .. S|\? .*\/$)/s.test(entry))
      .map(pathIn)
      .filter((path) => statIn(checkout.root, `${path}/.git`))
  }
})

/** Changes whenever the head, the index or a file does. */
export const stampOf = (checkout: Checkout): Effect.Effect<string, GitError> =>
  Effect.gen(function* () {
    const { status, paths, inner } = yield* statusOf(checkout)
    const times = paths.map((path) => statIn(checkout.root, path)).map((stats) => `${stats?.size} ${stats?.ctimeMs}`)
    const inside = yield* Effect.forEach(inner, (path) =>
      Effect.orElseSucceed(
        stampOf({ root: join(checkout.root, decoded(path)), variables: checkout.variables }),
        () => ""
      )
    )
    return sha256([status, ...times, ...inside].join())
  })

/** Looks at the index, the changed files, those that were `known` to be, and the folders that they are in. */
export const isUntouchedSince = Effect.fn("worktreeStatus.isUntouchedSince")(function* (
  repository: Repository,
  known: ReadonlyArray<string>,
  time: number
) {
  const status = yield* statusOf(repository)
  if (status.inner.length > 0) return false
  const paths = new Set([...status.paths, ...known.map(encoded)])
  // A set's loop also visits what is added to it.
  for (const path of paths) paths.add(posix.dirname(path))
  paths.add(encoded(relative(repository.root, repository.indexFile)))
  return [...paths].every((path) => (statIn(repository.root, path)?.ctimeMs ?? 0) < time - CLOCK_TICK_MILLIS)
})
