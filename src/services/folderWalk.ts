import { join } from "node:path"
import * as Effect from "effect/Effect"
import { SKIPPED_FOLDERS } from "../domain/targets/fileTypes.ts"
import type { Directory } from "./Directory.ts"

export const WALK_LIMIT = 200_000

const FOLDERS_AT_ONCE = 8

/**
 * Finds files for the name search and for folder mode, and follows no links. They are relative to the root, with `/`,
 * the shallowest first.
 */
export const walk = Effect.fn("folderWalk.walk")(function* (
  directory: Directory["Type"],
  root: string,
  wanted: (name: string) => boolean,
  enough: number = Number.POSITIVE_INFINITY
) {
  const files: Array<string> = []
  const queue = [""]
  let seen = 0
  const entriesOf = (folder: string) => {
    const entries = directory.entries(join(root, folder))
    return folder === "" ? entries : Effect.orElseSucceed(entries, () => [])
  }
  while (queue.length > 0 && seen < WALK_LIMIT && files.length < enough) {
    const folders = queue.splice(0, FOLDERS_AT_ONCE)
    const listings = yield* Effect.forEach(folders, entriesOf, { concurrency: "unbounded" })
    listings.forEach((entries, index) => {
      seen += entries.length
      for (const entry of entries) {
        const relative = `${folders[index]}${entry.name}`
        if (entry.isDirectory() && !SKIPPED_FOLDERS.has(entry.name)) queue.push(`${relative}/`)
        else if (entry.isFile() && wanted(entry.name)) files.push(relative)
      }
    })
  }
  return { files, cutShort: queue.length > 0 && seen >= WALK_LIMIT }
})
