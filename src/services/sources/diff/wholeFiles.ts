import { statSync } from "node:fs"
import { readFile, stat } from "node:fs/promises"
import { join } from "node:path"
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { SUBMODULE } from "../../../domain/diff/gitOutput.ts"
import type { DiffOrigin } from "../../../domain/diff/model.ts"
import { wholeHunk } from "../../../domain/diff/sides.ts"
import { type Comparison, type FileChange, HUGE_BYTES } from "../../../domain/diff/snapshot.ts"
import { systemReason } from "../../../domain/errors/reason.ts"
import { Unreadable } from "../../../domain/errors/target.ts"
import type { Variables } from "../../../domain/machine/variables.ts"
import { sha256 } from "../../files.ts"
import type { Checkout, Vcs } from "../../vcs/Vcs.ts"

type Origin = DiffOrigin & { readonly type: "files" }
type Driver = Context.Tag.Service<Vcs>

const unchanged = (root: string, path: string): Effect.Effect<FileChange, Unreadable> =>
  Effect.tryPromise({
    try: async (): Promise<FileChange> => {
      const file = { path, status: "modified", whole: "unchanged", patch: "" } as const
      const stats = await stat(join(root, path))
      // Reading a pipe that has taken its place would never end.
      if (!stats.isFile()) throw new Error("it is no longer a file")
      const bytes = stats.size
      if (bytes > HUGE_BYTES) return { ...file, newId: `${bytes} ${stats.ctimeMs}`, stub: { reason: "huge", bytes } }
      const content = await readFile(join(root, path))
      if (content.includes(0))
        return { ...file, newId: sha256(content.toString("latin1")), stub: { reason: "binary", bytes } }
      return { ...file, oldText: content.toString(), patch: wholeHunk(content.toString(), "") }
    },
    catch: (error) => new Unreadable({ path: join(root, path), reason: systemReason(error) })
  })

/** What an unchanged file that has a stub holds. Nothing if it is no longer the one that was listed. */
export const unchangedBytes = (root: string, { path, newId, stub }: FileChange, mostBytes: number) =>
  Effect.gen(function* () {
    if (!stub?.bytes || stub.bytes > mostBytes) return undefined
    const isAsListed = Effect.map(unchanged(root, path), (now) => now.newId === newId)
    const bytes = (yield* isAsListed) && (yield* Effect.tryPromise(() => readFile(join(root, path))))
    return bytes && (yield* isAsListed) ? bytes : undefined
  }).pipe(Effect.orElseSucceed(() => undefined))

const widened = Effect.fn("wholeFiles.widened")(function* (vcs: Driver, checkout: Checkout, file: FileChange) {
  const { status, stub, oldId, oldMode, inside = "", patch } = file
  const isAllThere = status === "added" || status === "deleted" || oldMode === SUBMODULE
  if (isAllThere || stub || !oldId) return { ...file, whole: "changed" as const }
  const old = yield* vcs.content({ ...checkout, root: join(checkout.root, inside) }, oldId)
  return { ...file, whole: "changed" as const, patch: old.includes(0) ? patch : wholeHunk(old.toString(), patch) }
})

/** Each file is one hunk that holds all its lines, so that whatever works on a diff works on these. */
export const readWholeFiles = Effect.fn("readWholeFiles")(function* (
  vcs: Driver,
  { root, paths, marks }: Origin,
  variables: Variables
) {
  const checkout = { root, variables }
  const changes = marks && (yield* (yield* (yield* vcs.open(checkout)).compare(marks)).read)
  const files = yield* Effect.forEach(
    paths,
    (path) => {
      const changed = changes?.files.find((file) => file.path === path)
      return changed ? widened(vcs, checkout, changed) : unchanged(root, path)
    },
    { concurrency: 4 }
  )
  return {
    compared: changes ? `Whole files. ${changes.compared}` : "Whole files, as they are on disk",
    notices: [],
    repository: changes?.repository,
    files
  } satisfies Comparison as Comparison
})

export const stampOfFiles = ({ root, paths }: Origin): Effect.Effect<string, Unreadable> =>
  Effect.try({
    try: () => paths.map((path) => statSync(join(root, path), { throwIfNoEntry: false })?.ctimeMs).join(),
    catch: (error) => new Unreadable({ path: root, reason: systemReason(error) })
  })
