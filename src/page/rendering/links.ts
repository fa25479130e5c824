import { idFor } from "../../domain/markdown/ids.ts"

export const isRemote = (reference: string): boolean => /^(https?:|\/\/)/i.test(reference)

export const hasScheme = (reference: string): boolean => /^[a-z][a-z\d+.-]*:/i.test(reference)

/** A fetched document's relative links and images lead to its site, except for links to its own sections. */
export const resolveReferences = (part: Element, baseUrl: string): void => {
  for (const element of part.querySelectorAll("a[href]:not([href^='#']), img[data-src]")) {
    const name = element.localName === "a" ? "href" : "data-src"
    const reference = element.getAttribute(name) ?? ""
    if (!URL.canParse(reference, baseUrl)) continue
    const { href, hash } = new URL(reference, baseUrl)
    const isOwnSection = name === "href" && hash !== "" && href === new URL(hash, baseUrl).href
    element.setAttribute(name, isOwnSection ? hash : href)
  }
}

/** Sends web and mail links to a new tab, and disarms other schemes, which could start a program. */
export const prepareLinks = (part: Element): void => {
  for (const link of part.querySelectorAll<HTMLAnchorElement>("a[href]")) {
    const reference = link.getAttribute("href") ?? ""
    // Dragging across a link should select its text.
    link.draggable = false
    if (isRemote(reference) || /^mailto:/i.test(reference)) {
      link.target = "_blank"
      link.rel = "noopener noreferrer"
    } else if (reference === "" || hasScheme(reference)) link.removeAttribute("href")
  }
}

const percentDecoded = (text: string): string => {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

/** The element that a `#` link names. */
export const targetOf = (article: Element, fragment: string): Element | undefined => {
  const name = percentDecoded(fragment)
  for (const id of [idFor(name), idFor(name.toLowerCase()), name]) {
    const target = id === "" ? null : article.querySelector(`#${CSS.escape(id)}`)
    if (target) return target
  }
  return undefined
}

/** Keeps the browser from following local links: the page's address belongs to the review. */
export const handleLinks = (article: HTMLElement, follow: (reference: string) => void, signal: AbortSignal): void => {
  const onClick = (event: MouseEvent): void => {
    const link = event.target instanceof Element ? event.target.closest("a[href]") : null
    if (!link || event.defaultPrevented || event.button > 1) return
    const selection = getSelection()
    const endsSelecting = event.detail > 0 && !selection?.isCollapsed && link.contains(selection?.focusNode ?? null)
    if (link.hasAttribute("target") && !endsSelecting) return
    event.preventDefault()
    if (!endsSelecting) follow(link.getAttribute("href") ?? "")
  }
  article.addEventListener("click", onClick, { signal })
  article.addEventListener("auxclick", onClick, { signal })
}
