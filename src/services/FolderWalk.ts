import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import type { Unreadable } from "../domain/errors/target.ts"
import { SKIPPED_FOLDERS } from "../domain/targets/fileTypes.ts"
import { Directory } from "./Directory.ts"

export const WALK_LIMIT = 200_000

export interface Walk {
  /** Relative to the root, with `/`, the shallowest first. */
  readonly files: ReadonlyArray<string>
  readonly cutShort: boolean
}

const FOLDERS_AT_ONCE = 8

/** Finds files for the name search and for folder mode. It follows no links. */
export class FolderWalk extends Effect.Service<FolderWalk>()("FolderWalk", {
  effect: Effect.gen(function* () {
    const path = yield* Path
    const directory = yield* Directory

    const walk = Effect.fn(function* (
      root: string,
      wanted: (name: string) => boolean,
      enough: number = Number.POSITIVE_INFINITY
    ) {
      const files: Array<string> = []
      const queue = [""]
      let seen = 0
      const entriesOf = (folder: string) => {
        const entries = directory.entries(path.join(root, folder))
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
    }) satisfies (root: string, wanted: (name: string) => boolean) => Effect.Effect<Walk, Unreadable>

    return { walk }
  })
}) {}
