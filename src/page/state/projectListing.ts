import type { ProjectListing } from "../../domain/project/files.ts"
import { call } from "./call.ts"
import { view } from "./review.ts"

// Going through a folder's documents does not fetch the list for each.
const LISTING_MILLIS = 10_000

let last:
  | { readonly revision: number; readonly until: number; readonly listing: Promise<ProjectListing | null> }
  | undefined

export const currentListing = (): Promise<ProjectListing | null> => {
  const { revision } = view.peek()
  if (last?.revision !== revision || last.until < Date.now())
    last = { revision, until: Date.now() + LISTING_MILLIS, listing: call("projectFiles", {}) }
  return last.listing
}
