import * as Effect from "effect/Effect"
import type { ReviewCall } from "../../../domain/cli/parse.ts"
import { DiffType } from "../../../domain/diff/model.ts"
import { usesBase } from "../../../domain/diff/refs.ts"
import { newSideOf } from "../../../domain/diff/scope.ts"
import { SlashFlagRefused, UnknownDiffType } from "../../../domain/errors/diff.ts"
import { PatchConflict } from "../../../domain/errors/patch.ts"
import type { Unreadable } from "../../../domain/errors/target.ts"
import { FlagConflict } from "../../../domain/errors/usage.ts"
import { markdownExtensionsOf } from "../../../domain/machine/config.ts"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import * as Schema from "../../../domain/Schema.ts"
import { Settings } from "../../Settings.ts"
import { loadFiles, loadPatch, loadPatchFile, loadPull, loadWorktree } from "./material.ts"
import { loadPlan } from "./planFile.ts"
import { absolute, type Named, namedBy } from "./reviewWords.ts"

interface CodeReviewInput extends ReviewCall {
  readonly root: string
  /** For `--patch-file -`, from a host that has a stdin. */
  readonly stdin?: Effect.Effect<Uint8Array, Unreadable>
  /** Runs beside the slow part of loading, once what was typed is known to be good. */
  readonly meanwhile?: Effect.Effect<void>
}

const firstAmong = (flags: ReviewCall, ...names: ReadonlyArray<keyof ReviewCall>): string | undefined =>
  names.filter((name) => flags[name]).map((name) => `--${name}`)[0]

const scopeIn = Effect.fn("loadCodeReview.scopeIn")(function* ({ base, "diff-type": typed }: ReviewCall) {
  const diffType = typed ?? (yield* (yield* Settings).config).diffOptions?.defaultDiffType ?? "since-base"
  if (!Schema.is(DiffType)(diffType)) return yield* new UnknownDiffType({ value: diffType, types: DiffType.literals })
  if (base === undefined || usesBase(diffType)) return { diffType, base }
  // A flag beats the config.
  if (typed === undefined) return { diffType: "since-base" as const, base }
  return yield* new FlagConflict({ first: "--base", second: `--diff-type ${diffType}` })
})

const patchAt = Effect.fn("loadCodeReview.patchAt")(function* (
  name: string,
  { root, stdin, ...flags }: CodeReviewInput,
  { url, directory, files, revisions }: Named
) {
  const target =
    (url && "a PR/MR URL") ?? (directory && "a directory") ?? (files[0] && "a file") ?? (revisions && "a commit")
  const thing = target ?? firstAmong(flags, "base", "diff-type", "local", "no-local")
  if (thing) return yield* new PatchConflict({ thing })
  if (name !== "-") return yield* loadPatchFile(yield* absolute(root, name))
  return yield* loadPatch(yield* stdin ?? new SlashFlagRefused({ flag: "--patch-file -" }))
})

const pullAt = Effect.fn("loadCodeReview.pullAt")(function* (url: string, flags: ReviewCall) {
  const flag = firstAmong(flags, "base", "diff-type")
  if (flag) return yield* new FlagConflict({ first: flag, second: "a PR/MR URL" })
  return yield* loadPull(url, { wholeFiles: !flags["no-local"] })
})

/** A whole file is the one on disk, so only a diff that ends at the working tree can mark its changes. */
const filesAt = Effect.fn("loadCodeReview.filesAt")(function* (files: ReadonlyArray<string>, flags: ReviewCall) {
  const scope = yield* scopeIn(flags)
  const isAsked = firstAmong(flags, "base", "diff-type") !== undefined
  if (newSideOf(scope) === "worktree") return yield* loadFiles(files, scope, isAsked)
  if (flags["diff-type"]) return yield* new FlagConflict({ first: `--diff-type ${scope.diffType}`, second: "a file" })
  return yield* loadFiles(files, { ...scope, diffType: "since-base" }, isAsked)
})

const loadChanges = Effect.fn("loadCodeReview.loadChanges")(function* (flags: CodeReviewInput) {
  const { root, words, meanwhile = Effect.void } = flags
  if (flags.local && flags["no-local"]) return yield* new FlagConflict({ first: "--local", second: "--no-local" })
  const named = yield* namedBy(root, words, flags.base)
  const { url, directory, files, revisions } = named
  if (flags["patch-file"] !== undefined) return yield* patchAt(flags["patch-file"], flags, named)
  if (url) return yield* pullAt(url, flags)
  if (files.length > 0) return yield* filesAt(files, flags)
  const flag = revisions && firstAmong(flags, "base", "diff-type")
  if (flag) return yield* new FlagConflict({ first: flag, second: "a commit or a range" })
  return yield* loadWorktree(directory ?? root, revisions ?? (yield* scopeIn(flags)), { meanwhile, folder: directory })
})

/** From what was typed after `review` to a loaded diff, the same for every host. */
export const loadCodeReview = Effect.fn("loadCodeReview")(function* (flags: CodeReviewInput) {
  const plan = flags.plan === undefined ? undefined : yield* loadPlan(flags.root, flags.plan)
  const { subject, ...changes } = yield* loadChanges(flags)
  const markdownExtensions = markdownExtensionsOf(yield* (yield* Settings).config)
  return { ...changes, subject: { ...subject, markdownExtensions }, plan } satisfies Material as Material
})
