import * as Either from "effect/Either"
import { OneTargetOnly } from "../errors/gate.ts"
import { Ambiguous, FileNotFound, Handoff } from "../errors/target.ts"
import { hasSeparator, isPathShaped } from "./words.ts"

/** What one word names. `search` holds at least one path, relative to the root. */
export type Found =
  | { readonly kind: "url" | "folder" | "file"; readonly location: string }
  | { readonly kind: "search"; readonly location: string; readonly matches: ReadonlyArray<string> }

export interface Probe {
  readonly word: string
  readonly found: Found | undefined
}

export interface Hit extends Probe {
  readonly found: Found
}

export interface TierOptions {
  /** A strict gate does not look past prose. */
  readonly strict: boolean
  readonly contentFlags: ReadonlyArray<string>
  readonly markdownExtensions: ReadonlyArray<string>
}

export type TierError = FileNotFound | Ambiguous | Handoff | OneTargetOnly

const exists = (probe: Probe): probe is Hit => probe.found !== undefined

// Among other words, `docs` and `.` are more often prose than a folder.
const resolves = (probe: Probe): probe is Hit =>
  exists(probe) && (probe.found.kind !== "folder" || hasSeparator(probe.word))

const notFound = (probes: ReadonlyArray<Probe>): Either.Either<never, FileNotFound> =>
  Either.left(new FileNotFound({ words: probes.map(({ word }) => word), near: [] }))

const described = ({ word, found }: Hit): { word: string; resolved: string } => ({
  word,
  resolved: found.kind === "search" && found.matches.length > 1 ? found.matches.join(", ") : found.location
})

/** Picks what to open from distinct words: one hit, or several that are all files. */
export const chooseTargets = (
  probes: ReadonlyArray<Probe>,
  { strict, contentFlags, markdownExtensions }: TierOptions
): Either.Either<ReadonlyArray<Hit>, TierError> => {
  const existing = probes.filter(exists)
  const missing = probes.filter((probe) => !exists(probe))
  if (probes.length === 1) return missing.length === 0 ? Either.right(existing) : notFound(missing)
  if (probes.every(({ found }) => found?.kind === "file")) return Either.right(existing)
  if (missing.length > 0 && probes.every(({ word }) => isPathShaped(word, markdownExtensions))) return notFound(missing)

  const words = probes.map(({ word }) => word)
  const hits = probes.filter(resolves)
  if (strict) return hits[0] === probes[0] ? Either.left(new OneTargetOnly({ words })) : notFound(probes.slice(0, 1))
  if (hits.length === 1) return Either.right(hits)
  return Either.left(
    hits.length > 1 ? new Ambiguous({ candidates: hits.map(described) }) : new Handoff({ words, contentFlags })
  )
}
