import { resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Scope } from "../../../domain/diff/model.ts"
import { rangeIn } from "../../../domain/diff/scope.ts"
import { BranchAlone, branchReadings, NoSuchPath, SeveralReviewTargets } from "../../../domain/errors/diff.ts"
import { cleanWord, expandPath, isPathShaped, isUrl, readingsOf } from "../../../domain/targets/words.ts"
import { forShell, oneLine } from "../../../domain/text/text.ts"
import { Environment } from "../../Environment.ts"
import { inform } from "../../HostNotifier.ts"
import { Vcs, type Worktree } from "../../vcs/Vcs.ts"

/** What the words after `review` name. Paths are real. Only a directory and `revisions` go together. */
export interface Named {
  readonly url?: string | undefined
  readonly directory?: string | undefined
  readonly files: ReadonlyArray<string>
  /** A commit or a range. */
  readonly revisions?: Scope | undefined
}

const FILE_NAME = /\.[a-z][a-z\d]*$/i

/** Nobody writes these as prose, so one that names no commit is a mistake. */
const REVISION = /^(?=.*\d)[\da-f]{7,64}$|^[^\s~]+([~^]\d*)+$/

export const absolute = (root: string, typed: string) =>
  Effect.map(Environment, (environment) => resolve(root, expandPath(typed, environment)))

const pathNamed = Effect.fn("reviewWords.pathNamed")(function* (root: string, word: string) {
  const fs = yield* FileSystem
  for (const reading of isUrl(word) ? [] : readingsOf(word)) {
    const location = yield* absolute(root, reading)
    const { type } = yield* Effect.orElseSucceed(fs.stat(location), () => ({ type: undefined }))
    if (type === "Directory" || type === "File")
      return [{ word, type, path: yield* Effect.orElseSucceed(fs.realPath(location), () => location) }]
  }
  return []
})

/** The words that count as paths. In prose, a bare name may be a word like any other. */
const pathsAmong = Effect.fn("reviewWords.pathsAmong")(function* (root: string, words: ReadonlyArray<string>) {
  const found = (yield* Effect.forEach(words, (word) => pathNamed(root, word))).flat()
  const isList = found.length === words.length && (words.length === 1 || found.some(({ type }) => type === "File"))
  return found.filter(({ word, type }) => isList || isPathShaped(word) || (type === "File" && FILE_NAME.test(word)))
})

/** Those of the words that name a commit. Outside a repository none does. */
const refsAmong = Effect.fn("reviewWords.refsAmong")(function* (root: string, words: ReadonlyArray<string>) {
  if (words.length === 0) return []
  const { variables } = yield* Environment
  const ids = yield* Effect.orElseSucceed((yield* Vcs).commits({ root, variables }, words), () => [])
  return words.filter((_, n) => ids[n])
})

const worktreeAt = Effect.fn("reviewWords.worktreeAt")(function* (root: string) {
  return yield* (yield* Vcs).open({ root, variables: (yield* Environment).variables })
})

const trunkOf = ({ trunks, branch, headName }: Worktree): string => trunks[0] ?? branch ?? headName

/** One known end is enough, so that a typo in the other is an error. In prose, `main...` only trails off. */
const rangeNamed = Effect.fn("reviewWords.rangeNamed")(function* (root: string, word: string, isAlone: boolean) {
  const range = rangeIn(word)
  const ends = [range?.base, range?.tip].flatMap((end) => end || [])
  if (!range || (ends.length === 1 && !isAlone)) return undefined
  if (!(isAlone && ends.length === 2) && (yield* refsAmong(root, ends)).length === 0) return undefined
  const headName = ends.length === 1 ? (yield* worktreeAt(root)).headName : ""
  return { ...range, base: range.base || headName, tip: range.tip || headName }
})

/** The current branch and the base mean the default review, which compares the two. */
const refAlone = Effect.fn("reviewWords.refAlone")(function* (root: string, word: string, base: string | undefined) {
  const worktree = yield* worktreeAt(root)
  const branch = worktree.branchNamed(word)
  if (branch === undefined) return { diffType: "last-commit", tip: word } satisfies Scope as Scope
  const isBase = base === undefined ? worktree.trunks.includes(branch) : worktree.branchNamed(base) === branch
  if (isBase || branch === worktree.branch) return undefined
  return yield* new BranchAlone({ branch: word, trunk: base ?? trunkOf(worktree) })
})

const tellOfRef = Effect.fn("reviewWords.tellOfRef")(function* (root: string, word: string) {
  const worktree = yield* worktreeAt(root)
  const said = `  ${oneLine(word)} is taken as a path.`
  yield* inform(
    worktree.branchNamed(word)
      ? `${said} For the branch of that name:\n${branchReadings(word, trunkOf(worktree))}`
      : `${said} For the commit of that name: plannotator review ${oneLine(forShell(`${word}~0`))}`
  )
}, Effect.ignore)

const tellOfProse = Effect.fn("reviewWords.tellOfProse")(function* (prose: ReadonlyArray<string>, ref?: string) {
  yield* inform(`  Ignored, since they name nothing to review: ${oneLine(prose.join(" "))}`)
  if (ref)
    yield* inform(
      `  A commit counts only when it stands alone. To compare with it, use --base ${oneLine(forShell(ref))}`
    )
})

/** Reads the words after `review`. What names nothing is prose, unless it looks as if it should. */
export const namedBy = Effect.fn("reviewWords.namedBy")(function* (
  cwd: string,
  typed: ReadonlyArray<string>,
  base: string | undefined
) {
  const words = typed.map(cleanWord).filter(Boolean)
  const distinct = [...new Set(words)]
  const isAlone = distinct.length === 1
  const paths = yield* pathsAmong(cwd, distinct)
  const ofType = (wanted: string) => [...new Set(paths.flatMap(({ type, path }) => (type === wanted ? path : [])))]
  const [urls, directories, files] = [distinct.filter(isUrl), ofType("Directory"), ofType("File")]
  const root = directories[0] ?? cwd

  const others = distinct.filter((word) => !isUrl(word) && !paths.some((path) => path.word === word))
  const ranges = new Map<string, Scope>()
  for (const word of others) {
    const range = yield* rangeNamed(root, word, isAlone)
    if (range) ranges.set(word, range)
  }
  const unknown = others.filter((word) => !ranges.has(word))
  const refs = yield* refsAmong(root, unknown)
  const [only] = isAlone ? unknown : []
  if (only && (refs.includes(only) || (REVISION.test(only) && !isPathShaped(only))))
    return { files, revisions: yield* refAlone(root, only, base) } satisfies Named as Named

  const areFileNames = unknown.every((word) => FILE_NAME.test(word))
  const missing = unknown.find((word) => isPathShaped(word) || areFileNames)
  if (missing) return yield* new NoSuchPath({ word: missing, isRef: refs.includes(missing) })
  const kinds = urls.length + Math.max(directories.length, ranges.size) + Math.min(1, files.length)
  if (kinds > 1)
    return yield* new SeveralReviewTargets({ words: [...urls, ...directories, ...files, ...ranges.keys()] })

  const bare = paths.flatMap(({ word }) => (/^[.~/]|\/$/.test(word) ? [] : word))
  for (const word of yield* refsAmong(cwd, bare)) yield* tellOfRef(cwd, word)
  if (unknown.length > 0)
    yield* tellOfProse(
      words.filter((word) => unknown.includes(word)),
      refs[0]
    )
  return { url: urls[0], directory: directories[0], files, revisions: [...ranges.values()][0] } satisfies Named as Named
})
