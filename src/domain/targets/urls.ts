import { type Format, formatOf } from "./fileTypes.ts"

export const parseUrl = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined)

/** A URL as it may be shown and stored. */
export const withoutCredentials = (url: URL): string => Object.assign(new URL(url), { username: "", password: "" }).href

export const hasCredentials = ({ username, password }: URL): boolean => username !== "" || password !== ""

/** The page that a URL names. `#/route` and `#!route` name a page of an app; any other fragment only a place in one. */
export const pageOf = (url: URL): string => withoutCredentials(url).replace(/#(?![/!]).*/s, "")

export const namesMarkdown = ({ pathname }: URL): boolean => /\.mdx?$/i.test(pathname)

/** A name that means something only on this network, whatever address it has. */
export const hasLocalName = ({ hostname }: URL): boolean =>
  /^[^.[]+\.?$|\.(localhost|local|internal|lan|home\.arpa)\.?$/.test(hostname)

/** How to read an answer, or nothing if it is no page. A forge answers `README.md` with HTML, so the type comes first. */
export const formatOfAnswer = (url: URL, mediaType: string | undefined): Format | undefined => {
  if (mediaType === "text/html" || mediaType === "application/xhtml+xml") return "html"
  const named = formatOf(url.pathname, [])
  if (named === "picture") return undefined
  if (/^text\/((x-)?markdown|mdx)$/.test(mediaType ?? "")) return named ?? "markdown"
  return named ?? (mediaType === undefined || mediaType === "text/plain" ? "source" : undefined)
}
