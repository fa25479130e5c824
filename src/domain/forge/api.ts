import * as Either from "effect/Either"
import type { Commit } from "../diff/model.ts"
import { type PatchedFile, readBareHunks } from "../diff/patch.ts"
import { NO_HUNKS } from "../diff/patchFile.ts"
import type * as Schema from "../Schema.ts"
import type { Pull } from "./pull.ts"

export interface PullSummary {
  readonly title: string
  readonly description: string
  /** The commit under review. GitLab has none until it has worked out the diff. */
  readonly head: string | undefined
  readonly from: string
  readonly into: string
  readonly fileCount: number | undefined
  /** Added and deleted together. Only GitHub says. */
  readonly lineCount?: number
  /** The forge stopped counting. */
  readonly hasMore: boolean
}

export type Decode<A> = (json: string) => Either.Either<A, Schema.ParseError>

/** What differs between forges. A call is the arguments after `gh api` or `glab api`. */
export interface ForgeApi {
  readonly hostVariable: string
  readonly pageSize: number
  readonly summaryCall: (pull: Pull) => ReadonlyArray<string>
  readonly diffCall: (pull: Pull) => ReadonlyArray<string>
  readonly filesPath: (pull: Pull) => string
  readonly contentsCall: (pull: Pull, commit: string, path: string) => ReadonlyArray<string>
  readonly commitsPath: (pull: Pull) => string
  /** Asks how one commit differs from an earlier one. */
  readonly compareCall: (pull: Pull, from: string, to: string) => ReadonlyArray<string>
  readonly listsNewestFirst: boolean
  readonly commits: Decode<ReadonlyArray<Commit>>
  readonly compared: Decode<{ readonly files: ReadonlyArray<PatchedFile>; readonly isCutShort: boolean }>
  readonly summary: Decode<PullSummary>
  readonly files: Decode<ReadonlyArray<PatchedFile>>
}

/** A listed file's lines. Forges send none for a file that they find too large, which must not read as unchanged. */
export const linesFrom = (patch: string, hasNoLines: boolean): Pick<PatchedFile, keyof typeof NO_HUNKS | "stub"> => {
  if (patch.startsWith("Binary files ")) return { ...NO_HUNKS, stub: { reason: "binary" } }
  const read = Either.getOrElse(readBareHunks(patch.replace(/^--- .*\n\+\+\+ .*\n/, "")), () => NO_HUNKS)
  return read.hunks !== "" || (patch === "" && hasNoLines) ? read : { ...NO_HUNKS, stub: { reason: "unavailable" } }
}
