import { basename } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Scope } from "../../../domain/diff/model.ts"
import { pullAt, pullName, variablesFor } from "../../../domain/forge/pull.ts"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import { forShell, joined, oneLine } from "../../../domain/text/text.ts"
import { Environment } from "../../Environment.ts"
import { Forge } from "../../forge/Forge.ts"
import { inform, informOf } from "../../HostNotifier.ts"
import { Vcs } from "../../vcs/Vcs.ts"
import { patchBytes, patchComparison, unreadablePatch } from "./patchFiles.ts"

// What a command loads for a code review: a working tree, a patch or a pull request.

/** `meanwhile` runs beside the diff, once the repository and its refs have been found. */
export const loadWorktree = Effect.fn("diffMaterial.loadWorktree")(function* (
  directory: string,
  scope: Scope,
  meanwhile: Effect.Effect<void>
) {
  const vcs = yield* Vcs
  const variables = vcs.variablesAmong((yield* Environment).variables)
  const readAt = Date.now()
  const { root, branch, compare, dirtySiblings } = yield* vcs.open({ root: directory, variables })
  const comparison = yield* Effect.zipRight(meanwhile, (yield* compare(scope)).read, { concurrent: true })
  const isEmpty = comparison.files.length === 0
  yield* informOf(comparison.notices)
  const remarks = [
    ...(isEmpty ? [`No changes in ${root}: ${comparison.compared}.`] : []),
    ...(isEmpty ? yield* dirtySiblings : []).map(
      (other) => `Another worktree has uncommitted changes: plannotator review ${forShell(other)}`
    )
  ]
  return {
    subject: {
      kind: "diff",
      title: joined(" ", [basename(root), `(${branch ?? "detached head"})`]),
      target: root,
      diff: { type: "git", root, ...scope }
    },
    identity: ["diff", root, branch ?? ""],
    contents: [],
    comparison,
    remarks,
    readAt,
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
