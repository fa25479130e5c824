import { signal } from "@preact/signals"
import { type Mention, mentionsByBlock } from "../../../../domain/references/mentions.ts"
import type { Project } from "../../../../domain/references/project.ts"
import { type Reference, resolveMentions } from "../../../../domain/references/resolve.ts"
import { isPastEnd, type LineCounts } from "../../../../domain/references/tally.ts"
import { repeatInBackground, SLICE_MILLISECONDS } from "../../../rendering/gradual.ts"
import { keepingSelection } from "../../../rendering/textNodes.ts"
import type { Canvas } from "../TextView.tsx"
import { listenOn } from "./card.ts"
import { draw, setFound } from "./marks.ts"
import { currentProject, lineCountsOf, originOf } from "./project.ts"

/** What the text on the screen names. */
export interface Checked {
  readonly canvas: Canvas
  readonly project: Project
  readonly references: ReadonlyArray<Reference>
  readonly counts: LineCounts
}

// With more matches than this, some file is sure to be long enough.
const MOST_COUNTED = 10

export const checked = signal<Checked | undefined>(undefined)

/** Calls `step` until it returns false, and lets the page draw and listen between slices. */
const inSlices = (lifetime: AbortSignal, step: () => boolean, around = (slice: () => void) => slice()): Promise<void> =>
  new Promise((resolve) => {
    let hasMore = true
    const slice = (): boolean => {
      const deadline = performance.now() + SLICE_MILLISECONDS
      if (!lifetime.aborted)
        around(() => {
          do hasMore = step()
          while (hasMore && performance.now() < deadline)
        })
      if (hasMore && !lifetime.aborted) return true
      resolve()
      return false
    }
    if (slice()) repeatInBackground(slice)
  })

const mentionsIn = async (
  { document: { text, format } }: Canvas,
  lifetime: AbortSignal
): Promise<ReadonlyArray<Mention>> => {
  const blocks = mentionsByBlock(text, format === "markdown" ? "markdown" : "plain")
  const found: Array<ReadonlyArray<Mention>> = []
  await inSlices(lifetime, () => {
    const { value } = blocks.next()
    if (value?.length) found.push(value)
    return value !== undefined
  })
  return found.flat()
}

/** A long text goes into the page in the background, and comes first. */
const whole = (article: HTMLElement, lifetime: AbortSignal): Promise<void> =>
  new Promise((resolve) => {
    if (!article.ariaBusy) return resolve()
    const observer = new MutationObserver(() => article.ariaBusy || resolve())
    observer.observe(article, { attributeFilter: ["aria-busy"] })
    lifetime.addEventListener("abort", () => observer.disconnect())
  })

export const showReferencesOn = async (canvas: Canvas, lifetime: AbortSignal): Promise<void> => {
  const { article, document, refresh } = canvas
  await whole(article, lifetime)
  const mentions = await mentionsIn(canvas, lifetime)
  const project = mentions.length > 0 ? await currentProject() : undefined
  const origin = project && originOf(document, project)
  if (!project || !origin || lifetime.aborted) return
  const references = resolveMentions(mentions, project, origin).filter(
    ({ matches }) => matches.length > 0 || !project.cutShort
  )
  const counting = lineCountsOf(
    references.flatMap(({ lines, matches }) => (lines && matches.length <= MOST_COUNTED ? matches : []))
  )
  listenOn(canvas, lifetime)
  lifetime.addEventListener("abort", () => {
    if (checked.peek()?.canvas === canvas) checked.value = undefined
  })
  checked.value = { canvas, project, references, counts: new Map() }

  const drawn: Array<ReadonlyArray<HTMLElement>> = []
  const drawNext = (): boolean => {
    const reference = references[drawn.length]
    if (reference) drawn.push(draw(canvas, reference))
    return reference !== undefined
  }
  await inSlices(lifetime, drawNext, (slice) => {
    keepingSelection(article, slice)
    refresh()
  })
  // A click then waits only for its file. If this fails, the click tries again and says so.
  if (references.length > 0) import("../../../shell/code/CodeView.tsx").catch(() => undefined)
  const counts = await counting
  if (lifetime.aborted) return
  for (const [index, reference] of references.entries())
    if (isPastEnd(reference, counts)) setFound(canvas, drawn[index] ?? [], false)
  checked.value = { canvas, project, references, counts }
}
