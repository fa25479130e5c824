import sniffEncoding from "html-encoding-sniffer"

export interface Declared {
  /** From a `Content-Type` header. */
  readonly charset?: string | undefined
  /** Only HTML can name its own encoding, in a `meta` tag. */
  readonly isHtml?: boolean
}

/** UTF-8, or what a byte order mark or a declaration says. */
export const encodingOf = (bytes: Uint8Array, { charset, isHtml }: Declared): string => {
  const declared = { xml: !isHtml, transportLayerEncodingLabel: charset, defaultEncoding: "UTF-8" }
  return sniffEncoding(bytes, declared)
}
