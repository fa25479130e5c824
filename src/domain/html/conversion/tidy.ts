import { withoutCredentials } from "../../targets/urls.ts"

const DEEPEST = 500

/** As an array, since this DOM's lists cannot be iterated. */
export const all = (root: ParentNode, selector: string): ReadonlyArray<Element> =>
  Array.from(root.querySelectorAll(selector))

export const removeAll = (root: ParentNode, selector: string): void => {
  for (const element of all(root, selector)) element.remove()
}

/** The libraries recurse, and take time by the square of the depth or worse. */
export const refuseDeepNesting = (root: Element): void => {
  let level: ReadonlyArray<Element> = [root]
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > DEEPEST) throw new Error(`its elements are nested more than ${DEEPEST} deep`)
    level = level.flatMap((element) => Array.from(element.children))
  }
}

/** The `#` or `¶` beside a heading would end up in every heading trail. */
export const removePermalinks = (document: Document): void => {
  for (const link of all(document, 'a[href^="#"]'))
    if (/^[\s#¶§\u200b]*$/.test(link.textContent ?? "") && !link.querySelector("img")) link.remove()
}

const languageOf = (pre: Element): string => {
  const names = [pre.querySelector("code"), pre, pre.parentElement, pre.parentElement?.parentElement].map((element) =>
    element?.hasAttribute("data-language") ? `lang-${element.getAttribute("data-language")}` : element?.className
  )
  return /\b(?:language|lang|highlight-source|highlight)-([\w+#-]+)/.exec(names.join(" "))?.[1] ?? ""
}

/** Leaves each code block as its text and language. An extractor takes a highlighter's `comment` for page furniture. */
export const flattenCode = (document: Document): void => {
  for (const pre of all(document, "pre")) {
    const plain = document.createElement("pre")
    const code = plain.appendChild(document.createElement("code"))
    code.className = `language-${languageOf(pre)}`
    removeAll(pre, "button, .linenos, .lineno")
    for (const lineBreak of all(pre, "br")) lineBreak.replaceWith("\n")
    for (const line of all(pre, "div, code")) if (!line.textContent?.endsWith("\n")) line.after("\n")
    code.textContent = pre.textContent
    pre.replaceWith(plain)
  }
}

export const makeReferencesAbsolute = (document: Document, url: string): void => {
  const resolved = (reference: string, base: string): string | undefined =>
    URL.canParse(reference, base) ? withoutCredentials(new URL(reference, base)) : undefined
  const base = resolved(document.querySelector("base[href]")?.getAttribute("href") ?? "", url) ?? url
  for (const [tag, name] of [
    ["a", "href"],
    ["img", "src"]
  ] as const) {
    for (const element of all(document, `${tag}[${name}]`))
      element.setAttribute(name, resolved(element.getAttribute(name) ?? "", base) ?? "")
  }
}
