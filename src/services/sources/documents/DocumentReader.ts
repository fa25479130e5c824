import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { FileRefused, TooLarge, Unreadable, UnsupportedType } from "../../../domain/errors/target.ts"
import type { Content, Document } from "../../../domain/review/subject.ts"
import { decodeText } from "../../../domain/targets/decode.ts"
import {
  extensionOf,
  formatOf,
  holdsSecrets,
  MEGABYTE,
  maxMegabytes,
  supportedExtensions
} from "../../../domain/targets/fileTypes.ts"
import { readingFrom, sha256 } from "../../files.ts"
import { pictureNameOf } from "../../pictures/naming.ts"
import { convertHtml } from "./convertHtml.ts"

export interface ReadOptions {
  readonly markdownExtensions: ReadonlyArray<string>
  readonly convertHtml: boolean
  /** The file is one of several, so an error must say which. */
  readonly isMember?: boolean
}

const asMarkdown = (page: Content): Effect.Effect<Content, Unreadable> =>
  Effect.mapBoth(convertHtml({ html: page.text }), {
    onFailure: (reason) => new Unreadable({ path: page.openedAs ?? page.path, reason }),
    onSuccess: ({ markdown }) => ({
      ...page,
      format: "markdown",
      text: `${markdown}\n`,
      convertedFrom: sha256(page.text)
    })
  })

/** Turns a file into a document, or says why it cannot be one. */
export class DocumentReader extends Effect.Service<DocumentReader>()("DocumentReader", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem

    const readAsItIs = Effect.fn("DocumentReader.readAsItIs")(function* (
      path: string,
      { markdownExtensions, isMember }: ReadOptions
    ) {
      const realPath = yield* fs.realPath(path).pipe(readingFrom(path))
      if (holdsSecrets(path) || holdsSecrets(realPath)) return yield* new FileRefused({ path })
      const format = formatOf(path, markdownExtensions) ?? formatOf(realPath, markdownExtensions)
      if (format === undefined) {
        const supported = supportedExtensions(markdownExtensions)
        return yield* new UnsupportedType({
          extension: extensionOf(path),
          member: isMember ? path : undefined,
          supported
        })
      }
      const { type, size } = yield* fs.stat(realPath).pipe(readingFrom(path))
      if (type !== "File") return yield* new Unreadable({ path, reason: "it is not a regular file" })
      const megabytes = maxMegabytes(format)
      if (size > megabytes * MEGABYTE) return yield* new TooLarge({ path, megabytes })
      const bytes = yield* fs.readFile(realPath).pipe(readingFrom(path))
      const held =
        format === "picture"
          ? { text: yield* pictureNameOf(bytes, path), base64: Buffer.from(bytes).toString("base64") }
          : { text: yield* decodeText(bytes, path, { isHtml: format === "html" }) }
      const openedAs = path === realPath ? undefined : path
      return { path: realPath, format, onDisk: true, openedAs, ...held } as Content
    })

    const converts = ({ format }: Content, options: ReadOptions): boolean => format === "html" && options.convertHtml

    const read = Effect.fn("DocumentReader.read")(function* (path: string, options: ReadOptions) {
      const content = yield* readAsItIs(path, options)
      return converts(content, options) ? yield* asMarkdown(content) : content
    })

    /** What a document's file holds now, unless that is what it held. HTML that has not changed is not converted again. */
    const readIfChanged = Effect.fn("DocumentReader.readIfChanged")(function* (
      { path, openedAs, hash, convertedFrom }: Document,
      options: ReadOptions
    ) {
      const content = { ...(yield* readAsItIs(openedAs ?? path, options)), path, openedAs }
      const isConverted = converts(content, options)
      if (sha256(content.text) === (isConverted ? convertedFrom : hash)) return undefined
      return isConverted ? yield* asMarkdown(content) : content
    })

    return { read, readIfChanged }
  })
}) {}
