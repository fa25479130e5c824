import type { ChangedFile, ViewedMark } from "./model.ts"

/** The versions of each path that are marked as viewed. A file has another version in each comparison. */
export type Viewed = Readonly<Record<string, ReadonlyArray<string>>>

const versionsOf = (viewed: Viewed, path: string): ReadonlyArray<string> =>
  Object.hasOwn(viewed, path) ? (viewed[path] ?? []) : []

export const isViewedIn = (viewed: Viewed | undefined, { path, version }: ChangedFile): boolean =>
  versionsOf(viewed ?? {}, path).includes(version)

export const withViewedMark = (viewed: Viewed, { path, version, was }: ViewedMark): Viewed => {
  const { [path]: _, ...others } = viewed
  const kept = versionsOf(viewed, path).filter((one) => one !== (version ?? was ?? one))
  const versions = version === null ? kept : [...kept, version]
  return versions.length === 0 ? others : { ...others, [path]: versions }
}
