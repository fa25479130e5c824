import * as Either from "effect/Either"
import { NotText } from "../errors/target.ts"
import { withLineFeeds } from "../text/lines.ts"
import { type Declared, encodingOf } from "./encoding.ts"

/**
 * Reads UTF-8, or what a byte order mark or a declaration says. UTF-16 without a mark is valid UTF-8 full of NULs, and
 * so are many binary files.
 */
export const decodeText = (bytes: Uint8Array, path: string, declared: Declared = {}): Either.Either<string, NotText> =>
  Either.try({
    try: () => {
      const encoding = encodingOf(bytes, declared)
      // As a stream, since Node 20 otherwise reads Windows-1252 as Latin-1 and loses its quotation marks.
      const decoder = new TextDecoder(encoding, { fatal: true })
      return withLineFeeds(decoder.decode(bytes, { stream: encoding !== "UTF-8" }) + decoder.decode())
    },
    catch: () => new NotText({ path })
  }).pipe(
    Either.filterOrLeft(
      (text) => !text.includes("\0"),
      () => new NotText({ path })
    )
  )
