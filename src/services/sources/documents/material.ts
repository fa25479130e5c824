import { basename, dirname, join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { EmptyFolder } from "../../../domain/errors/target.ts"
import { REPOSITORY_MARKS } from "../../../domain/project/files.ts"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import { frontPagesFirst, isListed } from "../../../domain/targets/fileTypes.ts"
import { baseName } from "../../../domain/text/baseName.ts"
import { plural } from "../../../domain/text/text.ts"
import { Directory } from "../../Directory.ts"
import { readingFrom } from "../../files.ts"
import { walk } from "../../folderWalk.ts"
import { DocumentReader, type ReadOptions } from "./DocumentReader.ts"

// What a command loads for a review of files or of a folder.

/** The repository that holds a folder, else the folder. */
const rootOf = Effect.fn("documentsMaterial.rootOf")(function* (start: string) {
  const fs = yield* FileSystem
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (yield* Effect.exists(REPOSITORY_MARKS, (mark) => Effect.isSuccess(fs.stat(join(folder, mark))))) return folder
  }
  return start
})

export const loadFiles = Effect.fn("documentsMaterial.loadFiles")(function* (
  paths: ReadonlyArray<string>,
  options: ReadOptions
) {
  const reader = yield* DocumentReader
  const read = yield* Effect.forEach(paths, (file) => reader.read(file, { ...options, isMember: paths.length > 1 }))
  const contents = read.filter((content, index) => read.findIndex((other) => other.path === content.path) === index)
  const targets = contents.map((content) => content.openedAs ?? content.path)
  const roots = yield* Effect.forEach(new Set(contents.map((content) => dirname(content.path))), rootOf)
  const files = { ...options, roots: [...new Set(roots)] }
  const [first = ""] = targets
  return {
    subject:
      contents.length === 1
        ? { kind: "file", title: baseName(first), target: first, files }
        : {
            kind: "list",
            title: `${baseName(first)} and ${plural(targets.length - 1, "other file")}`,
            target: targets,
            files
          },
    identity: ["files", ...contents.map((content) => content.path).sort()],
    contents
  } satisfies Material as Material
})

/** Reads one document to show first. The page asks for the others, so a large folder opens as fast as a small one. */
export const loadFolder = Effect.fn("documentsMaterial.loadFolder")(function* (location: string, options: ReadOptions) {
  const reader = yield* DocumentReader
  const readAt = Date.now()
  const folder = yield* (yield* FileSystem).realPath(location).pipe(readingFrom(location))
  const { files } = yield* walk(yield* Directory, folder, (name) => isListed(name, options.markdownExtensions), 1)
  if (files.length === 0) return yield* new EmptyFolder({ path: location })
  const candidates = frontPagesFirst(files).slice(0, 20)
  const first = yield* Effect.option(
    Effect.firstSuccessOf(candidates.map((file) => reader.read(join(folder, file), options)))
  )
  return {
    subject: {
      kind: "folder",
      title: `${basename(folder)}/`,
      target: location,
      files: { ...options, folder, roots: [yield* rootOf(folder)] }
    },
    identity: ["folder", folder],
    readAt,
    contents: first._tag === "Some" ? [first.value] : []
  } satisfies Material as Material
})
