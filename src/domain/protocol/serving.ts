import { extensionOf } from "../targets/fileTypes.ts"
import { parseUrl } from "../targets/urls.ts"

export const IMAGE_TYPES: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".avif": "image/avif",
  ".svg": "image/svg+xml",
  ".bmp": "image/bmp",
  ".ico": "image/x-icon"
}

const ASSET_TYPES: Readonly<Record<string, string>> = {
  ...IMAGE_TYPES,
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".woff": "font/woff",
  ".woff2": "font/woff2",
  ".ttf": "font/ttf",
  ".otf": "font/otf"
}

/** The media type of an image, a style, a script or a font. No other file is an asset. */
export const assetTypeOf = (path: string): string | undefined => ASSET_TYPES[extensionOf(path)]

/** The path in a link or an image's source, or nothing if it leads to another machine. */
export const localPathOf = (reference: string): string | undefined => {
  if (parseUrl(reference) && !/^[a-z]:([\\/]|%5C)/i.test(reference)) return undefined
  // A `%` that starts no escape is part of the name.
  const path = new URLSearchParams(`path=${reference.replace(/[?#].*/s, "").replace(/[+&]/g, encodeURIComponent)}`).get(
    "path"
  )
  // Windows logs in to a network share as soon as its path is looked at.
  return path && !/^[\\/]{2}/.test(path) ? path : undefined
}

const segments = (path: string): ReadonlyArray<string> => path.split(/[\\/]/).filter(Boolean)

const sharedLength = (a: ReadonlyArray<string>, b: ReadonlyArray<string>): number => {
  const differs = a.findIndex((name, index) => name !== b[index])
  return differs < 0 ? a.length : differs
}

/** Whether `from` may bring `file` into a review: under a root, and hidden by no dot that does not also hide `from`. */
export const mayBeServed = (file: string, from: string, roots: ReadonlyArray<string>): boolean => {
  const names = segments(file)
  const isUnderRoot = roots.map(segments).some((root) => sharedLength(root, names) === root.length)
  return isUnderRoot && !names.slice(sharedLength(names, segments(from))).some((name) => name.startsWith("."))
}
