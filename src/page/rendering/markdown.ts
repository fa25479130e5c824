import { chunksOf } from "../../domain/markdown/chunks.ts"
import { type Construct, withMarkers } from "../../domain/markdown/constructs.ts"
import { parseDocument } from "../../domain/markdown/document.ts"
import { headingsOf } from "../../domain/markdown/outline.ts"
import { chunkElement } from "./chunkElement.ts"
import { enhanceCode, whenNear } from "./fences.ts"
import { expose, layOutLazily, type Part, showGradually } from "./gradual.ts"
import { prepareImages } from "./images.ts"
import { handleLinks, prepareLinks, resolveReferences, targetOf } from "./links.ts"
import type { Surface, SurfaceOptions } from "./surface.ts"

const FIRST_SCREEN = 3000
// A key or a click waits while a chunk is laid out. A long document's chunks are laid out later, and can be larger.
const CHUNK_CHARACTERS = { short: 5000, long: 24_000 }
// Skipping the layout of chunks off screen makes heights estimates, which pays only in a long document.
export const LONG_DOCUMENT = 250_000
const PIXELS_PER_CHARACTER = 0.55

const pictureFor = (node: Node): Element | null | undefined =>
  node.parentElement?.closest(".drawing > details:not([open])")?.previousElementSibling

/** While a drawing's source is folded away, its picture stands in for it. */
const withPictures = (range: Range | undefined): Range | undefined => {
  if (!range) return undefined
  const [first, last] = [pictureFor(range.startContainer), pictureFor(range.endContainer)]
  if (first) range.setStartBefore(first)
  if (last) range.setEndAfter(last)
  return range
}

export const mountMarkdown = (article: HTMLElement, text: string, options: SurfaceOptions): Surface => {
  const parsed = parseDocument(text)
  const headings = headingsOf(parsed)
  const lifetime = new AbortController()
  const { signal } = lifetime
  const { onChange, onLink } = options
  const later = whenNear(onChange, signal)
  const constructs: Array<Construct> = []
  const isLong = text.length > LONG_DOCUMENT

  function* parts(): Generator<Part, undefined> {
    for (const chunk of chunksOf(parsed, headings, CHUNK_CHARACTERS[isLong ? "long" : "short"], FIRST_SCREEN)) {
      const { start, end } = chunk
      for (const construct of chunk.constructs) constructs.push(construct)
      const element = chunkElement(chunk)
      if (options.baseUrl) resolveReferences(element, options.baseUrl)
      prepareLinks(element)
      prepareImages(element, options)
      enhanceCode(element, later)
      if (isLong && start > 0) layOutLazily(element, (end - start) * PIXELS_PER_CHARACTER)
      yield { start, end, element }
    }
  }

  const { surface, showNow } = showGradually(article, text, parts(), { lifetime, onChange })

  const showFragment = (fragment: string): void => {
    if (fragment !== "") showNow(() => !targetOf(article, fragment))
    const target = targetOf(article, fragment) ?? (/^(top)?$/i.test(fragment) ? article : undefined)
    if (!target) return
    expose(target)
    target.scrollIntoView()
  }

  const follow = (reference: string): void => {
    if (!reference.startsWith("#")) return void onLink(reference)
    options.beforeJump?.()
    showFragment(reference.slice(1))
  }

  handleLinks(article, follow, signal)
  article.addEventListener("toggle", onChange, { capture: true, signal })
  const spanOf: Surface["spanOf"] = (range) => {
    const span = surface.spanOf(range)
    return span && withMarkers(constructs, span)
  }
  return { ...surface, headings, showFragment, spanOf, rangeOf: (span) => withPictures(surface.rangeOf(span)) }
}
