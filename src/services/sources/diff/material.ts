import { basename, resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Scope } from "../../../domain/diff/model.ts"
import { revisionsWord } from "../../../domain/diff/scope.ts"
import { pullAt, pullName, variablesFor } from "../../../domain/forge/pull.ts"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import { commonFolder, withSlashes } from "../../../domain/targets/fileTree.ts"
import { forShell, joined, oneLine, some } from "../../../domain/text/text.ts"
import { Environment } from "../../Environment.ts"
import { Forge } from "../../forge/Forge.ts"
import { inform, informOf } from "../../HostNotifier.ts"
import { pathFrom } from "../../pathFrom.ts"
import { Vcs } from "../../vcs/Vcs.ts"
import { patchBytes, patchComparison, unreadablePatch } from "./patchFiles.ts"
import { readWholeFiles } from "./wholeFiles.ts"

// What a command loads for a code review: a working tree, a patch or a pull request.

interface WorktreeOptions {
  /** Runs beside the diff, once the repository and its refs have been found. */
  readonly meanwhile: Effect.Effect<void>
  /** The real path of a folder that was named. */
  readonly folder: string | undefined
}

export const loadWorktree = Effect.fn("diffMaterial.loadWorktree")(function* (
  directory: string,
  scope: Scope,
  { meanwhile, folder }: WorktreeOptions
) {
  const vcs = yield* Vcs
  const variables = vcs.variablesAmong((yield* Environment).variables)
  const readAt = Date.now()
  const { root, branch, compare, dirtySiblings } = yield* vcs.open({ root: directory, variables })
  const comparison = yield* Effect.zipRight(meanwhile, (yield* compare(scope)).read, { concurrent: true })
  const revisions = revisionsWord(scope)
  const inside = folder && pathFrom(root, folder)
  const isEmpty = comparison.files.length === 0
  yield* informOf(comparison.notices)
  const remarks = [
    ...(isEmpty ? [`No changes in ${root}: ${comparison.compared}.`] : []),
    ...(isEmpty && !revisions ? yield* dirtySiblings : []).map(
      (other) => `Another worktree has uncommitted changes: plannotator review ${forShell(other)}`
    )
  ]
  return {
    subject: {
      kind: "diff",
      title: joined(" ", [basename(root), `(${revisions ?? branch ?? "detached head"})`]),
      target: root,
      diff: { type: "git", root, ...scope },
      filter: inside ? `${inside}/` : undefined
    },
    identity: ["diff", root, branch ?? "", ...(revisions ? [revisions] : [])],
    contents: [],
    comparison,
    remarks,
    readAt,
    variables
  } satisfies Material as Material
})

/** Unless a flag `isAsked` for the scope, files that no one repository holds are shown with no changes marked. */
export const loadFiles = Effect.fn("diffMaterial.loadFiles")(function* (
  files: ReadonlyArray<string>,
  scope: Scope,
  isAsked: boolean
) {
  const vcs = yield* Vcs
  const variables = vcs.variablesAmong((yield* Environment).variables)
  const folder = resolve(commonFolder(files.map(withSlashes)))
  const worktree = yield* Effect.catchIf(
    vcs.open({ root: folder, variables }),
    ({ _tag }) => !isAsked && (_tag === "NotARepository" || _tag === "GitMissing"),
    () => Effect.succeed(undefined)
  )
  const root = worktree?.root ?? folder
  const paths = files.map((file) => pathFrom(root, file) ?? file).toSorted()
  const diff = { type: "files" as const, root, paths, marks: worktree && scope }
  const comparison = yield* readWholeFiles(vcs, diff, variables)
  yield* informOf(comparison.notices)
  return {
    subject: { kind: "diff", title: some(paths.map((path) => basename(path))), target: root, diff },
    identity: ["files", root, ...paths],
    contents: [],
    comparison,
    variables
  } satisfies Material as Material
})

/** With no `file`, it came down a pipe, and nothing makes it the same thing as an earlier one. */
export const loadPatch = Effect.fn("diffMaterial.loadPatch")(function* (bytes: Uint8Array, file?: string) {
  const title = file ? basename(file) : "Piped patch"
  const comparison = yield* patchComparison(bytes, file)
  yield* informOf(comparison.notices)
  return {
    subject: { kind: "diff", title, target: file, diff: { type: "patch", name: title } },
    identity: file ? ["patch", file] : undefined,
    contents: [],
    comparison
  } satisfies Material as Material
})

export const loadPatchFile = Effect.fn("diffMaterial.loadPatchFile")(function* (path: string) {
  const fs = yield* FileSystem
  const bytes = yield* patchBytes(path)
  const { type } = yield* Effect.mapError(fs.stat(path), unreadablePatch(path))
  // A shell's here-document can be a file that has no name any more.
  const file = type === "File" ? yield* Effect.orElseSucceed(fs.realPath(path), () => undefined) : undefined
  return yield* loadPatch(bytes, file)
})

/** Goes through `gh` or `glab`. No checkout is read or changed. */
export const loadPull = Effect.fn("diffMaterial.loadPull")(function* (
  url: string,
  { wholeFiles }: { readonly wholeFiles: boolean }
) {
  const forge = yield* Forge
  const pull = yield* pullAt(url)
  const variables = variablesFor(pull, (yield* Environment).variables)
  const name = pullName(pull)
  yield* inform(`  Loading ${name} through ${pull.program}`)
  const { title, hunks } = yield* forge.changes(pull, variables)
  const comparison = wholeFiles ? yield* forge.withWholeFiles(pull, variables, hunks) : hunks
  yield* informOf(comparison.notices)
  return {
    subject: {
      kind: "diff",
      title: oneLine(`${title} (${name})`),
      target: pull.url,
      diff: { type: "pull", url: pull.url, hunksOnly: !wholeFiles || undefined }
    },
    // Both forges ignore the case of a project's path.
    identity: ["pull", pull.host, name.toLowerCase()],
    contents: [],
    comparison,
    variables
  } satisfies Material as Material
})
