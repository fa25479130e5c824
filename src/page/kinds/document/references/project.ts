import type { ProjectListing } from "../../../../domain/project/files.ts"
import { folderOf, type Project, projectOf } from "../../../../domain/references/project.ts"
import type { Origin } from "../../../../domain/references/resolve.ts"
import type { LineCounts } from "../../../../domain/references/tally.ts"
import { call } from "../../../state/call.ts"
import type { Shown } from "../../../state/documents.ts"
import { currentListing } from "../../../state/projectListing.ts"
import { view } from "../../../state/review.ts"
import { isFile } from "./origin.ts"

/** Of a list that was cut short, nothing can be said to be absent. */
type Listed = Project & { readonly cutShort: boolean }

const projects = new WeakMap<ProjectListing, Listed>()

export const currentProject = async (): Promise<Listed | undefined> => {
  const listing = await currentListing()
  if (listing && !projects.has(listing))
    projects.set(listing, { ...projectOf(listing.files, listing.root), cutShort: listing.cutShort })
  return listing ? projects.get(listing) : undefined
}

/** Nothing for a document that lies outside the project, as one of a list may. */
export const originOf = (document: Shown, { root = "" }: Project): Origin | undefined => {
  const fromRoot = (path: string): string | undefined => {
    const [whole, prefix] = [path.replaceAll("\\", "/"), root.replaceAll("\\", "/").replace(/\/?$/, "/")]
    return whole.startsWith(prefix) ? whole.slice(prefix.length) : undefined
  }
  if (!isFile(document)) return { agent: fromRoot(`${view.peek().subject.project}/`) }
  const path = fromRoot(document.path)
  return path === undefined ? undefined : { document: folderOf(path) }
}

export const lineCountsOf = async (files: ReadonlyArray<string>): Promise<LineCounts> => {
  const paths = [...new Set(files)]
  // Without the counts, lines are taken on trust.
  const counts = paths.length > 0 ? await call("lineCounts", { paths }).catch(() => []) : []
  return new Map(paths.map((path, index) => [path, counts[index] ?? Number.POSITIVE_INFINITY]))
}
