import { diagramEngineFor, grammarFor } from "./languages.ts"

type Enhance = (code: HTMLElement) => Promise<void>

/** Puts off work on an element until it comes near the screen. */
export type Later = (element: HTMLElement, enhance: Enhance | undefined) => void

export const whenNear = (onChange: () => void, signal: AbortSignal): Later => {
  const waiting = new Map<Element, () => Promise<void>>()
  let frame = 0
  const announce = (): void => {
    cancelAnimationFrame(frame)
    frame = requestAnimationFrame(() => signal.aborted || onChange())
  }
  const onNear = (entries: ReadonlyArray<IntersectionObserverEntry>): void => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      // Code whose enhancer fails to load stays readable as plain text.
      waiting.get(target)?.().then(announce, announce)
      observer.unobserve(target)
      waiting.delete(target)
    }
  }
  const observer = new IntersectionObserver(onNear, { rootMargin: "100% 0px" })
  signal.addEventListener("abort", () => observer.disconnect())
  return (element, enhance) => {
    if (!enhance) return
    waiting.set(element, () => enhance(element))
    observer.observe(element)
  }
}

export const highlighterFor = (language: string): Enhance | undefined => {
  const grammar = grammarFor(language)
  return grammar && (async (code) => (await import("./highlight.ts")).highlight(code, grammar))
}

const enhancerFor = (language: string): Enhance | undefined => {
  const engine = diagramEngineFor(language)
  if (engine) return async (code) => (await import("./drawings/diagrams.ts")).drawFence(code, engine)
  if (language === "math") return async (code) => (await import("./drawings/math.ts")).drawFence(code)
  return highlighterFor(language)
}

/** Has the fences and formulas in a part of the page highlighted or drawn. */
export const enhanceCode = (part: Element, later: Later): void => {
  for (const code of part.querySelectorAll<HTMLElement>('pre > code[class^="language-"]'))
    later(code, enhancerFor(code.className.slice("language-".length).toLowerCase()))
  for (const code of part.querySelectorAll<HTMLElement>("code.math"))
    later(code, async () => (await import("./drawings/math.ts")).drawFormula(code))
}
