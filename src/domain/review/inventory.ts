import * as Schema from "../Schema.ts"
import { Hash } from "../text/ids.ts"

/** What a file held. One with neither field matches nothing: it changed before it could be read. */
export const Fingerprint = Schema.Struct({
  /** Its size, times and number. Absent if it was written so lately that another write could leave these alone. */
  stamp: Schema.optional(Schema.String),
  /** Of its bytes. Absent if it was too large or could not be read. */
  hash: Schema.optional(Schema.String)
})
export type Fingerprint = typeof Fingerprint.Type

/** A folder's files before any has been read. They count as they were at `readAt`. */
export const Listing = Schema.Struct({ readAt: Schema.Number, paths: Schema.Array(Schema.String) })
export type Listing = typeof Listing.Type

/** Every file that a review offers, by real path: a folder's files, opened or not, and its documents' assets. */
export const Inventory = Schema.Struct({
  files: Schema.Record({ key: Schema.String, value: Fingerprint }),
  /** The images, styles, scripts and fonts of each document that has any. */
  assets: Schema.Record({ key: Schema.String, value: Schema.Array(Schema.String) }),
  /** Each names stored `KeptTexts`. */
  kept: Schema.Array(Hash)
})
export type Inventory = typeof Inventory.Type

/** Texts by their fingerprint's hash, so that a later change can be marked in a file that was never opened. */
export const KeptTexts = Schema.Record({ key: Schema.String, value: Schema.String })

/** A change that two texts of a document cannot tell, or not alone. */
export const FileChange = Schema.Struct({
  path: Schema.String,
  what: Schema.Literal("added", "edited", "removed", "renamed"),
  /** The path before a renaming. */
  from: Schema.optional(Schema.String),
  /** For an asset, a document that uses it. */
  assetOf: Schema.optional(Schema.String)
})
export type FileChange = typeof FileChange.Type

export interface PastFileChange extends FileChange {
  readonly revision: number
}

/** A file that is not as its inventory says, and what it holds now. */
export interface Difference extends FileChange {
  readonly now?: Fingerprint | undefined
}

/** Makes one renaming of each removed file and the added file that `successors` names for it. */
export const withRenamings = (
  differences: ReadonlyArray<Difference>,
  successors: ReadonlyMap<string, string>
): ReadonlyArray<Difference> => {
  const claims = new Map<string, ReadonlyArray<string>>()
  for (const [from, to] of successors) claims.set(to, [...(claims.get(to) ?? []), from])
  const isSure = (to: string | undefined): boolean => claims.get(to ?? "")?.length === 1
  return differences.flatMap((difference): ReadonlyArray<Difference> => {
    const { path } = difference
    if (isSure(successors.get(path))) return []
    return [isSure(path) ? { ...difference, what: "renamed", from: claims.get(path)?.[0] } : difference]
  })
}

/** For each removed file of the folder, the one added file that has the same bytes. */
export const sameBytes = ({ files }: Inventory, listed: ReadonlyArray<Difference>): Map<string, string> => {
  const added = new Map<string, string | undefined>()
  for (const { what, path, now } of listed)
    if (what === "added" && now?.hash) added.set(now.hash, added.has(now.hash) ? undefined : path)
  return new Map(
    listed.flatMap(({ what, path }) => {
      const successor = what === "removed" && added.get(files[path]?.hash ?? "")
      return successor ? [[path, successor] as const] : []
    })
  )
}
