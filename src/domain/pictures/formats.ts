/** By a file's first bytes, read as Latin-1. A name says too little: screenshots are often JPEGs called `.png`. */
const SIGNATURES: Readonly<Record<string, RegExp>> = {
  ".png": /^\x89PNG\r\n/,
  ".jpg": /^\xff\xd8\xff/,
  ".gif": /^GIF8[79]a/,
  ".webp": /^RIFF.{4}WEBP/s,
  ".avif": /^.{4}ftypavi[fs]/s,
  ".bmp": /^BM.{4}\0{4}/s,
  ".ico": /^\0\0[^\0]\0/,
  ".svg": /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*(?=<).*[<:]\0?s\0?v\0?g\0?[\s>/]/s
}

/** An SVG may start with a long comment. */
export const SIGNATURE_BYTES = 16_384

/** Nothing if it is no picture. */
export const pictureExtensionOf = (start: string): string | undefined =>
  Object.keys(SIGNATURES).find((extension) => SIGNATURES[extension]?.test(start))

/** A picture in a review's store. Unless it was attached to a comment, the digits are the hash of its bytes. */
export const PICTURE_NAME = /^[\da-f]{64}\.(png|jpg|gif|webp|avif|bmp|ico|svg)$/
