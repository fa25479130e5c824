import type { Span } from "../../domain/text/lines.ts"
import { piecesOf, sourceChunksOf } from "../../domain/text/sourceChunks.ts"
import { highlighterFor, whenNear } from "./fences.ts"
import { layOutLazily, type Part, showGradually } from "./gradual.ts"
import { labelInvisible } from "./invisible.ts"
import { diagramEngineFor, LONGEST_COLOURED_LINE } from "./languages.ts"
import { selectByLineNumbers } from "./lineNumbers.ts"
import type { Surface, SurfaceOptions } from "./surface.ts"

const ROW_PIXELS = 21
const ROW_CHARACTERS = 90

const estimatedPixels = ({ start, end }: Span): number => Math.ceil((end - start) / ROW_CHARACTERS) * ROW_PIXELS

const span = (className: string): HTMLElement => Object.assign(document.createElement("span"), { className })

const filled = (element: HTMLElement, text: string, { start, end }: Span): HTMLElement => {
  element.setAttribute("data-s", String(start))
  element.textContent = text.slice(start, end)
  return element
}

/** The number is drawn by CSS, so that it is never selected, copied or found. */
const lineElement = (text: string, line: Span, number: number): HTMLElement => {
  const element = span("line")
  element.setAttribute("data-n", String(number))
  const pieces = piecesOf(text, line)
  if (pieces.length === 1) return filled(element, text, line)
  for (const piece of pieces)
    layOutLazily(element.appendChild(filled(span("piece"), text, piece)), estimatedPixels(piece))
  return element
}

/** Shows a text line by line, as it is written. A diagram's picture comes above its lines. */
export const mountSource = (
  article: HTMLElement,
  text: string,
  { language, onChange }: Pick<SurfaceOptions, "onChange"> & { readonly language: string }
): Omit<Surface, "headings"> => {
  const lifetime = new AbortController()
  const later = whenNear(onChange, lifetime.signal)

  function* parts(): Generator<Part, undefined> {
    let number = 0
    for (const { start, end, lines } of sourceChunksOf(text, LONGEST_COLOURED_LINE)) {
      const element = span("chunk")
      for (const line of lines) element.append(lineElement(text, line, ++number))
      labelInvisible(element)
      if (start > 0)
        layOutLazily(
          element,
          lines.reduce((sum, line) => sum + estimatedPixels(line), 0)
        )
      later(element, highlighterFor(language))
      yield { start, end, element }
    }
  }

  article.style.setProperty("--digits", String(String(text.split("\n").length).length))
  const { surface } = showGradually(article, text, parts(), { lifetime, onChange })
  selectByLineNumbers(article, lifetime.signal)
  const engine = diagramEngineFor(language)
  if (engine && text.trim() !== "") {
    const figure = Object.assign(document.createElement("figure"), { className: "drawing" })
    article.prepend(figure)
    later(figure, async () => (await import("./drawings/diagrams.ts")).drawFile(figure, text, engine))
  }
  return surface
}
