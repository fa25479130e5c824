import { resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { ReviewCall } from "../../../domain/cli/parse.ts"
import { DiffType } from "../../../domain/diff/model.ts"
import { usesBase } from "../../../domain/diff/refs.ts"
import {
  NoSuchDirectory,
  SeveralReviewTargets,
  SlashFlagRefused,
  UnknownDiffType
} from "../../../domain/errors/diff.ts"
import { PatchConflict } from "../../../domain/errors/patch.ts"
import type { Unreadable } from "../../../domain/errors/target.ts"
import { FlagConflict } from "../../../domain/errors/usage.ts"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import * as Schema from "../../../domain/Schema.ts"
import { cleanWord, expandPath, isPathShaped, isUrl, readingsOf } from "../../../domain/targets/words.ts"
import { forShell, oneLine } from "../../../domain/text/text.ts"
import { Environment } from "../../Environment.ts"
import { inform } from "../../HostNotifier.ts"
import { Settings } from "../../Settings.ts"
import { Vcs } from "../../vcs/Vcs.ts"
import { loadPatch, loadPatchFile, loadPull, loadWorktree } from "./material.ts"
import { loadPlan } from "./planFile.ts"

interface CodeReviewInput extends ReviewCall {
  readonly root: string
  /** For `--patch-file -`, from a host that has a stdin. */
  readonly stdin?: Effect.Effect<Uint8Array, Unreadable>
  /** Runs beside the slow part of loading, once what was typed is known to be good. */
  readonly meanwhile?: Effect.Effect<void>
}

const firstAmong = (flags: ReviewCall, ...names: ReadonlyArray<keyof ReviewCall>): string | undefined =>
  names.filter((name) => flags[name]).map((name) => `--${name}`)[0]

const absolute = (root: string, typed: string) =>
  Effect.map(Environment, (environment) => resolve(root, expandPath(typed, environment)))

const directoryNamed = Effect.fn("loadCodeReview.directoryNamed")(function* (root: string, word: string) {
  const fs = yield* FileSystem
  for (const reading of readingsOf(word)) {
    const location = yield* absolute(root, reading)
    const found = yield* Effect.option(fs.stat(location))
    if (found._tag === "Some" && found.value.type === "Directory")
      return yield* Effect.orElseSucceed(fs.realPath(location), () => location)
  }
  return undefined
})

/** The first of the words that names a commit. It only makes a hint, so a failure is no answer. */
const refAmong = Effect.fn("loadCodeReview.refAmong")(function* (root: string, words: ReadonlyArray<string>) {
  const { variables } = yield* Environment
  const ids = yield* Effect.orElseSucceed((yield* Vcs).commits({ root, variables }, words), () => [])
  return words.find((_, n) => ids[n])
})

/** The one URL or directory that the words name, if any. The other words are prose. */
const targetIn = Effect.fn("loadCodeReview.targetIn")(function* (root: string, typed: ReadonlyArray<string>) {
  const words = typed.map(cleanWord).filter(Boolean)
  const targets = new Set<string>()
  const prose: Array<string> = []
  for (const word of words) {
    const mayBeDirectory = isPathShaped(word) || new Set(words).size === 1
    const target = isUrl(word) ? word : mayBeDirectory ? yield* directoryNamed(root, word) : undefined
    if (target) targets.add(target)
    else if (!isPathShaped(word)) prose.push(word)
    else return yield* new NoSuchDirectory({ word, isRef: (yield* refAmong(root, [word])) !== undefined })
  }
  if (targets.size > 1) return yield* new SeveralReviewTargets({ words: [...targets] })
  const [target] = targets
  if (prose.length > 0) {
    yield* inform(`  Ignored, since they name no directory or pull request: ${oneLine(prose.join(" "))}`)
    const ref = yield* refAmong(target ?? root, prose)
    if (ref) yield* inform(`  To compare with that ref, use --base ${oneLine(forShell(ref))}`)
  }
  return target
})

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
  target?: string
) {
  const thing = target
    ? isUrl(target)
      ? "a PR/MR URL"
      : "a directory"
    : firstAmong(flags, "base", "diff-type", "local", "no-local")
  if (thing) return yield* new PatchConflict({ thing })
  if (name !== "-") return yield* loadPatchFile(yield* absolute(root, name))
  return yield* loadPatch(yield* stdin ?? new SlashFlagRefused({ flag: "--patch-file -" }))
})

const pullAt = Effect.fn("loadCodeReview.pullAt")(function* (url: string, flags: ReviewCall) {
  const flag = firstAmong(flags, "base", "diff-type")
  if (flag) return yield* new FlagConflict({ first: flag, second: "a PR/MR URL" })
  return yield* loadPull(url, { wholeFiles: !flags["no-local"] })
})

const loadChanges = Effect.fn("loadCodeReview.loadChanges")(function* (flags: CodeReviewInput) {
  const { root, words, meanwhile = Effect.void } = flags
  if (flags.local && flags["no-local"]) return yield* new FlagConflict({ first: "--local", second: "--no-local" })
  const target = yield* targetIn(root, words)
  if (flags["patch-file"] !== undefined) return yield* patchAt(flags["patch-file"], flags, target)
  if (target && isUrl(target)) return yield* pullAt(target, flags)
  return yield* loadWorktree(target ?? root, yield* scopeIn(flags), meanwhile)
})

/** From what was typed after `review` to a loaded diff, the same for every host. */
export const loadCodeReview = Effect.fn("loadCodeReview")(function* (flags: CodeReviewInput) {
  const plan = flags.plan === undefined ? undefined : yield* loadPlan(flags.root, flags.plan)
  return { ...(yield* loadChanges(flags)), plan } satisfies Material as Material
})
