import type { HeldPlan } from "../../../../domain/planCheck/model.ts"
import type { Span } from "../../../../domain/text/lines.ts"
import { mountMarkdown } from "../../../rendering/markdown.ts"
import { elementOf } from "../../../rendering/textNodes.ts"
import { say } from "../../../state/toasts.ts"
import { goToFile } from "./going.ts"

export interface PlanText {
  /** Scrolls the panel to a place in the plan, and marks it. */
  readonly show: (span: Span | undefined) => void
  readonly dispose: () => void
}

/** It wraps text inside the element that carries its position, so every offset stays as it was. */
const linkAround = (range: Range): HTMLAnchorElement => {
  const link = document.createElement("a")
  const run = elementOf(range.startContainer)?.closest("[data-s]")
  if (run && !run.contains(range.endContainer)) range.setEnd(run, run.childNodes.length)
  link.append(range.extractContents())
  range.insertNode(link)
  return link
}

/** Draws the plan, with its threads' text tinted and the name of each changed file leading to that file. */
export const mountPlan = (element: HTMLElement, { text, threads, check }: HeldPlan): PlanText => {
  let unlinked = check.links
  let marked: Span | undefined

  const paint = (name: string, spans: ReadonlyArray<Span | undefined>): void =>
    void CSS.highlights.set(name, new Highlight(...spans.flatMap((span) => (span && surface.rangeOf(span)) ?? [])))

  // A long plan goes into the page in parts, and this runs after each.
  const decorate = (): void => {
    unlinked = unlinked.filter(({ path, ...span }) => {
      const range = surface.textRangeOf(span)
      if (!range) return true
      const link = elementOf(range.startContainer)?.closest("a") ?? linkAround(range)
      Object.assign(link, { href: encodeURIComponent(path), title: "Show its changes", draggable: false })
      return false
    })
    paint(
      "plan-thread",
      threads.map(({ span }) => span)
    )
    paint("plan-step", [marked])
  }

  const onLink = (reference: string): void => {
    const link = check.links.find(({ path }) => encodeURIComponent(path) === reference)
    if (link) goToFile(link.path)
    else say({ text: "That link leads to no file of these changes." })
  }

  // The plan's pictures belong to its own review, so they show as missing.
  const surface = mountMarkdown(element, text, { assetUrl: () => "data:,", onLink, onChange: decorate })
  decorate()
  return {
    show: (span) => {
      marked = span
      if (span) surface.reveal(span.start)?.scrollIntoView({ block: "center" })
      decorate()
    },
    dispose: () => {
      surface.dispose()
      for (const name of ["plan-thread", "plan-step"]) CSS.highlights.delete(name)
    }
  }
}
