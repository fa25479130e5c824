import { report, upstream } from "./context.ts"

/** Comes after the page's own handlers, so that a router keeps the links that it has taken. */
export const followLink = (event: MouseEvent): void => {
  const link = event.composedPath().find((node) => node instanceof Element && node.matches("a[href], area[href]"))
  if (!(link instanceof Element) || event.defaultPrevented) return
  const reference = link.getAttribute("href") ?? ""
  if (!URL.canParse(reference, document.baseURI)) return
  const url = new URL(reference, document.baseURI)
  if (url.protocol === "javascript:" || (upstream && url.origin === location.origin)) {
    if (link.matches("[target=_top], [target=_parent]")) link.removeAttribute("target")
    return
  }
  event.preventDefault()
  if (url.origin === upstream) location.assign(location.origin + url.pathname + url.search + url.hash)
  else if (!upstream && (reference.startsWith("#") || url.pathname === location.pathname)) location.hash = url.hash
  else report({ type: "link", value: reference })
}
