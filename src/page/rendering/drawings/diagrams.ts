import graphvizUrl from "@viz-js/viz/dist/viz-global.js?url"
import mermaidUrl from "mermaid/dist/mermaid.min.js?url"
import { diagramHidesWords } from "../../../domain/markdown/undrawn.ts"
import { inWorker } from "../inWorker.ts"
import type { DiagramEngine } from "../languages.ts"
import { failure, foldBehind, selectsOnClick } from "./figure.ts"
import type { Order, Outcome } from "./worker.ts"
import workerUrl from "./worker.ts?url"

const LIBRARIES: Record<DiagramEngine, string> = { mermaid: mermaidUrl, graphviz: graphvizUrl }
const MOST_SECONDS = 20
// A wide picture shrinks to fit only while its labels stay legible. Then it scrolls.
const LEAST_SCALE = 0.55

let queue: Promise<unknown> = Promise.resolve()

/** A worker has no DOM to load anything through, and can be stopped when a layout takes too long. */
const render = inWorker<Order, Outcome>(workerUrl, "The drawing program did not load.", MOST_SECONDS)

/** As an image, an SVG can run no script, follow no link and fetch nothing. */
const pictureOf = async (engine: DiagramEngine, source: string): Promise<HTMLElement> => {
  const turn = queue.then(() => render({ engine, library: new URL(LIBRARIES[engine], import.meta.url).href, source }))
  queue = turn.catch(() => {})
  const outcome = await turn
  if ("error" in outcome) throw new Error(outcome.error)
  const image = new Image()
  image.alt = engine === "mermaid" ? "Mermaid diagram" : "Graphviz diagram"
  image.draggable = false
  image.src = `data:image/svg+xml,${encodeURIComponent(outcome.svg)}`
  await image.decode()
  const units = Number(/viewBox="\S+ \S+ (\S+)/.exec(outcome.svg)?.[1])
  const width = engine === "mermaid" && units > 0 ? units : image.naturalWidth
  image.style.width = `clamp(${width * LEAST_SCALE}px, 100%, ${width}px)`
  const picture = Object.assign(document.createElement("div"), { className: "picture", tabIndex: 0 })
  picture.append(image)
  return picture
}

export const drawFence = (code: HTMLElement, engine: DiagramEngine): Promise<void> =>
  pictureOf(engine, code.textContent ?? "").then(
    (picture) => foldBehind(code, picture, diagramHidesWords(code.textContent ?? "")),
    (error) => code.parentElement?.after(failure("diagram", error))
  )

/** Draws a whole file into a figure that stands before its lines. */
export const drawFile = (figure: HTMLElement, source: string, engine: DiagramEngine): Promise<void> =>
  pictureOf(engine, source).then(
    (picture) => {
      figure.append(picture)
      if (figure.parentElement) selectsOnClick(picture, figure.parentElement)
    },
    (error) => figure.replaceWith(failure("diagram", error))
  )
