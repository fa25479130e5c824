import { useLayoutEffect, useRef } from "preact/hooks"
import { chunksOf } from "../../../domain/markdown/chunks.ts"
import { parseDocument } from "../../../domain/markdown/document.ts"
import { withLineFeeds } from "../../../domain/text/lines.ts"
import { chunkElement } from "../../rendering/chunkElement.ts"
import { highlighterFor } from "../../rendering/fences.ts"
import { prepareLinks } from "../../rendering/links.ts"

/** What a model writes can be steered by the document, so it loads nothing and leads only to the web, on a click. */
const rendered = (text: string): ReadonlyArray<HTMLElement> =>
  [...chunksOf(parseDocument(withLineFeeds(text)), [], Number.POSITIVE_INFINITY)].map((chunk) => {
    const element = chunkElement(chunk)
    prepareLinks(element)
    for (const link of element.querySelectorAll("a:not([target])")) link.removeAttribute("href")
    for (const image of element.querySelectorAll("img")) image.remove()
    for (const named of element.querySelectorAll("[id]")) named.removeAttribute("id")
    for (const heading of element.querySelectorAll("h1, h2, h3, h4, h5, h6")) heading.ariaLevel = "3"
    return element
  })

export const AnswerText = ({ text, isWhole }: { readonly text: string; readonly isWhole: boolean }) => {
  const ref = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    ref.current?.replaceChildren(...rendered(text))
    if (!isWhole) return
    for (const code of ref.current?.querySelectorAll<HTMLElement>('pre > code[class^="language-"]') ?? [])
      highlighterFor(code.className.slice("language-".length).toLowerCase())?.(code).catch(() => {})
  }, [text, isWhole])
  return <div ref={ref} class="prose" />
}
