import { realpath, stat } from "node:fs/promises"
import { dirname, isAbsolute, sep } from "node:path"
import * as Effect from "effect/Effect"
import { wrongFolder } from "../../domain/agents/mcpTools.ts"
import { NoWorkingFolder } from "../../domain/errors/plugin.ts"

/** Where the client started the server. */
export interface Start {
  readonly folder: string
  /** `PLANNOTATOR_CWD` names it, so it comes before the client's roots. */
  readonly isChosen: boolean
  readonly home: string
}

const realFolder = (path: string): Effect.Effect<string | undefined> =>
  Effect.tryPromise(async () => ((await stat(path)).isDirectory() ? realpath(path) : undefined)).pipe(
    Effect.orElseSucceed(() => undefined)
  )

/** Clients start a server in `/` or the home folder when they have nothing better, and no search may begin there. */
const projectAt = Effect.fn(function* (path: string, home: string) {
  const [real, realHome = home] = yield* Effect.all([realFolder(path), realFolder(home)])
  return real && real !== dirname(real) && !`${realHome}${sep}`.startsWith(`${real}${sep}`) ? real : undefined
})

export const namedFolder = (cwd: string) =>
  Effect.filterOrFail(
    isAbsolute(cwd) ? realFolder(cwd) : Effect.succeed(undefined),
    (real) => real !== undefined,
    () => wrongFolder(cwd)
  )

/** For a call that names no folder: the client's one root, else where the server was started. */
export const impliedFolder = Effect.fn(function* (
  { folder, isChosen, home }: Start,
  clientRoots: Effect.Effect<ReadonlyArray<string>>
) {
  const started = yield* projectAt(folder, home)
  if (started && isChosen) return started
  const found = yield* Effect.forEach(yield* clientRoots, (root) => projectAt(root, home))
  const roots = [...new Set(found.filter((root) => root !== undefined))]
  const implied = roots.length > 1 ? undefined : (roots[0] ?? started)
  return implied ?? (yield* new NoWorkingFolder({ startedIn: folder, roots }))
})
