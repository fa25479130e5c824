/** A file's text from some revision on. */
export interface Version {
  /** `null` where it is known that there is no such file. */
  readonly hash: string | null
  readonly revision: number
  /** Where it was read, such as the working tree or the index. Texts from two places differ without any edit. */
  readonly origin: string
  /** False if only the lines in a patch's hunks are known. */
  readonly isWhole: boolean
}

/** What became of the file that an anchor names. */
export interface Lineage {
  readonly path: string
  /** Oldest first. A revision that tells nothing of the file has none. */
  readonly versions: ReadonlyArray<Version>
  /** The hash of its text in the latest revision, if that has one. */
  readonly present: string | null
}

/** The revision in which the file last took on a text. */
export const arrivalOf = ({ versions }: Lineage, hash: string | null): number | undefined =>
  versions.findLast((version, at) => version.hash === hash && versions[at - 1]?.hash !== hash)?.revision
