import { rmdir } from "node:fs/promises"
import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import type { Wiring } from "../../domain/agents/setup/Wiring.ts"
import { NotText, Unreadable } from "../../domain/errors/target.ts"
import type { Machine } from "../../domain/machine/hostHomes.ts"
import { expandPath } from "../../domain/targets/words.ts"
import { Environment } from "../Environment.ts"
import { isMissing, readingFrom, writing } from "../files.ts"

/** A path as the person would type it. */
export const shortPath = (path: string, home: string): string =>
  path.startsWith(home) && /^[\\/]/.test(path.slice(home.length)) ? `~${path.slice(home.length)}` : path

export const folderOf = (wiring: Wiring, place: Machine, path: Path): string =>
  path.resolve(place.cwd, expandPath(wiring.folder(place), place))

/** An agent's files, with edits held back until `save`. Files go by their `nameOf`, and a missing one is `undefined`. */
export const openAgentFolder = Effect.fn("AgentFolder.openAgentFolder")(function* (wiring: Wiring) {
  const fs = yield* FileSystem
  const path = yield* Path
  const place = yield* Environment
  const folder = folderOf(wiring, place, path)
  const onDisk = new Map<string, string | undefined>()
  const edits = new Map<string, string | undefined>()

  const pathOf = (name: string): string => path.resolve(folder, expandPath(name, place))
  const nameOf = (file: string): string => path.relative(folder, pathOf(file)).replaceAll(path.sep, "/") || "."
  const exists = (name: string) => Effect.orElseSucceed(fs.exists(pathOf(name)), () => false)

  /** Unlike a document, a settings file keeps its byte order mark and line ends, since it is written back. */
  const load = (file: string) =>
    fs.readFile(file).pipe(
      Effect.catchIf(isMissing, () => Effect.succeed(undefined)),
      readingFrom(file),
      Effect.tryMap({
        try: (bytes) => bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes),
        catch: () => new NotText({ path: file })
      })
    )

  const read = Effect.fn("AgentFolder.read")(function* (name: string) {
    if (!onDisk.has(name)) onDisk.set(name, yield* load(pathOf(name)))
    return edits.has(name) ? edits.get(name) : onDisk.get(name)
  })

  const write = Effect.fn("AgentFolder.write")(function* (name: string, text: string | undefined) {
    const file = pathOf(name)
    if ((yield* read(name)) === undefined && (yield* Effect.isSuccess(fs.readLink(file)))) {
      return yield* new Unreadable({ path: file, reason: "it is a link to a file that does not exist" })
    }
    if (text === onDisk.get(name)) edits.delete(name)
    else edits.set(name, text)
  })

  /** The folders that saving would make. */
  const newFolders = Effect.gen(function* () {
    const missing = new Set<string>()
    for (const file of [...edits.keys()].map(pathOf)) {
      for (let up = path.dirname(file); up !== path.dirname(up) && !(yield* exists(up)); up = path.dirname(up)) {
        missing.add(nameOf(up))
      }
    }
    return [...missing]
  })

  /** In place, which keeps a file's links, owner and mode. It is never emptied first, so a full disk loses nothing. */
  const put = Effect.fn("AgentFolder.put")(function* (name: string, text: string | undefined) {
    const file = pathOf(name)
    if (text === undefined) return yield* fs.remove(file, { force: true })
    yield* fs.makeDirectory(path.dirname(file), { recursive: true })
    yield* fs.writeFileString(file, text, {
      flag: (yield* exists(name)) ? "r+" : "wx",
      mode: text.startsWith("#!") ? 0o777 : 0o666
    })
    yield* fs.truncate(file, Buffer.byteLength(text))
  })

  /** Only those that are empty, from the inside out. */
  const removeFolders = (names: ReadonlyArray<string>): Effect.Effect<void> =>
    Effect.forEach(
      names.map(pathOf).sort((a, b) => b.length - a.length),
      (empty) => Effect.ignore(Effect.tryPromise(() => rmdir(empty))),
      { discard: true }
    )

  /** All of the edits or none. */
  const save = Effect.gen(function* () {
    const made = yield* newFolders
    const begun: Array<string> = []
    const undo = Effect.suspend(() => Effect.forEach(begun, (name) => Effect.ignore(put(name, onDisk.get(name)))))
    yield* Effect.forEach(edits, ([name, text]) => {
      begun.push(name)
      return put(name, text).pipe(writing(pathOf(name)))
    }).pipe(Effect.tapError(() => Effect.zipRight(undo, removeFolders(made))))
  }).pipe(Effect.uninterruptible)

  return {
    nameOf,
    pathOf,
    shown: (name: string): string => shortPath(pathOf(name), place.home),
    exists,
    read,
    write,
    newFolders,
    removeFolders,
    save
  }
})

export type AgentFolder = Effect.Effect.Success<ReturnType<typeof openAgentFolder>>
