import * as Either from "effect/Either"
import sniffEncoding from "html-encoding-sniffer"
import { NotText } from "../errors/target.ts"
import { withLineFeeds } from "../text/lines.ts"

interface Declared {
  /** From a `Content-Type` header. */
  readonly charset?: string | undefined
  /** Only HTML can name its own encoding, in a `meta` tag. */
  readonly isHtml?: boolean
}

/**
 * Reads UTF-8, or what a byte order mark or a declaration says. UTF-16 without a mark is valid UTF-8 full of NULs, and
 * so are many binary files.
 */
export const decodeText = (
  bytes: Uint8Array,
  path: string,
  { charset, isHtml }: Declared = {}
): Either.Either<string, NotText> =>
  Either.try({
    try: () => {
      const declared = { xml: !isHtml, transportLayerEncodingLabel: charset, defaultEncoding: "UTF-8" }
      const encoding = sniffEncoding(bytes, declared)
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
