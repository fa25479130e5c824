import { type Dirent, lstatSync, readFileSync, type Stats } from "node:fs"
import * as Fs from "node:fs/promises"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import { systemReason } from "../domain/errors/reason.ts"
import { Unreadable } from "../domain/errors/target.ts"

export type Entry = Pick<Dirent, "name" | "isFile" | "isDirectory">

export interface Facts {
  readonly isFile: boolean
  readonly size: number
  /** When its content was last written, which a program can set. */
  readonly writtenAt: number
  /** When anything about it last changed, which no program can set. */
  readonly changedAt: number
  /** Differs after any write. */
  readonly stamp: string
}

export const factsOf = (found: Stats): Facts => ({
  isFile: found.isFile(),
  size: found.size,
  writtenAt: Math.floor(found.mtimeMs),
  changedAt: Math.floor(found.ctimeMs),
  stamp: `${found.size} ${found.mtimeMs} ${found.ctimeMs} ${found.ino}`
})

/** Looks at many files quickly. `FileSystem` would need a trip to the thread pool for each, and would follow links. */
export class Directory extends Context.Tag("Directory")<
  Directory,
  {
    readonly entries: (path: string) => Effect.Effect<ReadonlyArray<Entry>, Unreadable>
    /** These two block, and give nothing for a path that is missing or may not be read. */
    readonly facts: (path: string) => Facts | undefined
    readonly bytes: (path: string) => Uint8Array | undefined
  }
>() {
  static readonly layerNode = Layer.succeed(Directory, {
    facts: (path) => Either.getOrUndefined(Either.try(() => factsOf(lstatSync(path)))),
    bytes: (path) => Either.getOrUndefined(Either.try(() => readFileSync(path))),
    entries: (path) =>
      Effect.tryPromise({
        try: () => Fs.readdir(path, { withFileTypes: true }),
        catch: (error) => new Unreadable({ path, reason: systemReason(error) })
      })
  })
}
