import { SystemError } from "@effect/platform/Error"
import * as FileSystem from "@effect/platform/FileSystem"
import * as Path from "@effect/platform/Path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { Volume } from "memfs"
import { systemReason } from "../../src/domain/errors/reason.ts"
import { Unreadable } from "../../src/domain/errors/target.ts"
import { Directory, factsOf } from "../../src/services/Directory.ts"

/** Absolute paths with their text; `null` is an empty folder. */
export type Files = Record<string, string | null>

/** The volume behind the file system, for a test to look at and to damage. */
export class Disk extends Context.Tag("Disk")<Disk, Volume>() {}

const REASONS = { ENOENT: "NotFound", EEXIST: "AlreadyExists", EACCES: "PermissionDenied" }

// Synchronous, so that nothing is still under way when a test moves the clock.
const attempt = <A>(call: () => A) =>
  Effect.try({
    try: call,
    catch: (cause) => {
      const { code, message } = cause as NodeJS.ErrnoException
      return new SystemError({
        module: "FileSystem",
        method: "memfs",
        reason: REASONS[code] ?? "Unknown",
        description: message
      })
    }
  })

/** Holds the calls that the services make. Any other is a defect, so that it cannot pass for a missing file. */
const fileSystemOn = (disk: Volume): FileSystem.FileSystem => {
  const missing = Object.keys(FileSystem.makeNoop({})).map((name) => [
    name,
    () => Effect.dieMessage(`The in-memory file system has no ${name}`)
  ])
  return FileSystem.make({
    ...Object.fromEntries(missing),
    access: (path) => attempt(() => disk.accessSync(path)),
    link: (from, to) => attempt(() => disk.linkSync(from, to)),
    makeDirectory: (path, options) => attempt(() => void disk.mkdirSync(path, options)),
    readDirectory: (path) => attempt(() => disk.readdirSync(path)),
    readFile: (path) => attempt(() => disk.readFileSync(path)),
    readLink: (path) => attempt(() => disk.readlinkSync(path)),
    realPath: (path) => attempt(() => disk.realpathSync(path)),
    remove: (path, options) => attempt(() => disk.rmSync(path, options)),
    rename: (from, to) => attempt(() => disk.renameSync(from, to)),
    truncate: (path, length) => attempt(() => disk.truncateSync(path, Number(length))),
    writeFile: (path, bytes) => attempt(() => disk.writeFileSync(path, bytes)),
    stat: (path) =>
      attempt(() => {
        const found = disk.statSync(path)
        const type = found.isDirectory() ? "Directory" : "File"
        return { type, size: FileSystem.Size(found.size), mode: found.mode, mtime: Option.some(found.mtime) }
      }),
    open: (path, { flag = "r", mode } = {}) =>
      Effect.acquireRelease(
        attempt(() => disk.openSync(path, flag, mode)),
        (descriptor) => Effect.sync(() => disk.closeSync(descriptor))
      ).pipe(
        Effect.map((descriptor) => ({
          sync: Effect.void,
          writeAll: (bytes) => attempt(() => disk.appendFileSync(descriptor, bytes))
        }))
      )
  })
}

const directoryOn = (disk: Volume) =>
  Directory.of({
    facts: (path) => (disk.existsSync(path) ? factsOf(disk.lstatSync(path) as never) : undefined),
    bytes: (path) => (disk.existsSync(path) ? (disk.readFileSync(path) as Buffer) : undefined),
    entries: (path) =>
      Effect.try({
        try: () => disk.readdirSync(path, { withFileTypes: true }) as never,
        catch: (error) => new Unreadable({ path, reason: systemReason(error) })
      })
  })

export const memoryFileSystem = (files: Files) =>
  Layer.mergeAll(
    Layer.effect(FileSystem.FileSystem, Effect.map(Disk, fileSystemOn)),
    Layer.effect(Directory, Effect.map(Disk, directoryOn)),
    Path.layer
  ).pipe(Layer.provideMerge(Layer.sync(Disk, () => Volume.fromJSON(files))))
