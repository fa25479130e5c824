import type { ChangedFile } from "../diff/model.ts"
import { findMentions } from "../references/mentions.ts"
import { endingIn, folderOf, projectOf } from "../references/project.ts"
import { type Origin, type Reference, resolveMentions } from "../references/resolve.ts"
import { plural } from "../text/text.ts"
import type { Entry, PlanCheck } from "./model.ts"
import { stepsOf } from "./steps.ts"

type Changed = Pick<ChangedFile, "path" | "oldPath" | "status" | "generated" | "stub">

export interface Setting {
  /** The project's files. Absent where only the changes are known, as for a patch. */
  readonly files?: ReadonlyArray<string> | undefined
  /** What the plan's absolute paths lead from. */
  readonly root?: string | undefined
  readonly origin?: Origin
  /** The plan's own file, from the root. */
  readonly ownPath?: string | undefined
}

type ByPath = Map<string, Array<Reference>>

const addTo = (byPath: ByPath, path: string, reference: Reference): unknown =>
  byPath.get(path)?.push(reference) ?? byPath.set(path, [reference])

const isFolder = (path: string): boolean => path.endsWith("/")

/** The innermost comes first. */
const foldersAround = (path: string): ReadonlyArray<string> =>
  folderOf(path) === "" ? [] : [folderOf(path), ...foldersAround(folderOf(path))]

/** A copy leaves its source as it was, and a renaming does not. */
const pathsOf = ({ path, oldPath, status }: Changed): ReadonlyArray<string> =>
  oldPath !== undefined && status === "renamed" ? [path, oldPath] : [path]

/** A short name means what the plan spells out elsewhere: `a.ts` beside `src/a.ts` is that file, there or not. */
const withFullNames = (references: ReadonlyArray<Reference>): ReadonlyArray<Reference> => {
  const spelledOut = new Map(
    references
      .filter(({ matches }) => matches.length <= 1)
      .map((reference) => [reference.matches[0] ?? reference.sought, reference])
  )
  const named = projectOf(spelledOut.keys())
  const meaningsOf = (sought: string): ReadonlyArray<Reference> =>
    endingIn(named, sought)
      .flatMap((path) => spelledOut.get(path) ?? [])
      .filter((full) => full.sought !== sought)
  return references.flatMap((reference) => {
    const meanings = reference.matches.includes(reference.sought) ? [] : meaningsOf(reference.sought)
    return meanings.length > 0 ? meanings.map(({ matches, sought }) => ({ ...reference, matches, sought })) : reference
  })
}

const whyApart = ({ path, generated, stub }: Changed, ownPath: string | undefined): string | undefined => {
  if (path === ownPath) return "the plan itself"
  return generated || stub?.reason === "minified" ? "lock file or generated" : undefined
}

/** Compares the file names in a plan with those in a diff. */
export const checkPlan = (plan: string, changes: ReadonlyArray<Changed>, setting: Setting = {}): PlanCheck => {
  const { files, root, origin, ownPath } = setting
  const changedAt = new Map(changes.flatMap((file) => pathsOf(file).map((path) => [path, file.path] as const)))
  const changedFolders = new Set([...changedAt.keys()].flatMap(foldersAround))
  const project = projectOf([...(files ?? []), ...changedAt.keys()], root)
  const references = withFullNames(resolveMentions(findMentions(plan), project, origin))
  // A folder in which the plan names something only says where that is. It does not cover the other files there.
  const signposts = new Set(
    references.flatMap(({ matches, sought }) => (matches.length > 1 ? [] : foldersAround(matches[0] ?? sought)))
  )

  const exactly: ByPath = new Map()
  const loosely: ByPath = new Map()
  const untouched: ByPath = new Map()
  const links = new Map<number, PlanCheck["links"][number]>()
  for (const reference of references) {
    const { matches, sought, start, end } = reference
    const meant = (matches.length > 0 ? matches : [sought]).filter((path) => !signposts.has(path))
    const changed = [...new Set(meant.flatMap((path) => changedAt.get(path) ?? []))]
    const folders = meant.filter((path) => changedFolders.has(path))
    const [only] = changed.length === 1 ? changed : []
    if (only !== undefined) {
      addTo(exactly, only, reference)
      if (!links.has(start)) links.set(start, { start, end, path: only })
    } else if (changed.length + folders.length > 0)
      for (const path of [...changed, ...folders]) addTo(loosely, path, reference)
    else if (meant.length === Math.max(1, matches.length) && meant[0] !== ownPath)
      addTo(untouched, matches.length === 1 ? (matches[0] as string) : sought, reference)
  }

  const stepAt = stepsOf(plan)
  const entry = (path: string, named: ReadonlyArray<Reference>, remark?: string): Entry => {
    const byStep = new Map(named.toReversed().map((reference) => [stepAt(reference.start).line, reference]))
    const namings = [...byStep.values()].map(({ start, end }) => ({ start, end, step: stepAt(start).title }))
    return { path, namings: namings.sort((one, other) => one.start - other.start), remark }
  }

  const lists: Record<"planned" | "loose" | "unplanned" | "apart", Array<Entry>> = {
    planned: [],
    loose: [],
    unplanned: [],
    apart: []
  }
  for (const change of changes) {
    const { path } = change
    const [named, reason] = [exactly.get(path), whyApart(change, ownPath)]
    const hint = [path, ...pathsOf(change).flatMap(foldersAround)].find((name) => loosely.has(name))
    const hinted = loosely.get(hint ?? "") ?? []
    if (named) lists.planned.push(entry(path, named))
    else if (reason) lists.apart.push(entry(path, [], reason))
    else if (hint) lists.loose.push(entry(path, hinted, isFolder(hint) ? `in ${hint}` : `as ${hinted[0]?.sought}`))
    else lists.unplanned.push(entry(path, []))
  }

  const unchanged = [...untouched].map(([path, named]) => {
    const count = named[0]?.matches.length ?? 0
    const absence = files && count === 0 ? "not found" : undefined
    return entry(path, named, count > 1 ? `any of ${plural(count, isFolder(path) ? "folder" : "file")}` : absence)
  })
  return { ...lists, unchanged, links: [...links.values()] }
}
