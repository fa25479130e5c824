import type { SourceEntry } from "../../../../domain/html/sourceMap.ts"
import type { Report } from "../../../../domain/protocol/frameProtocol.ts"

const script = document.currentScript as HTMLScriptElement

/** The origin at which a live app really runs. Absent in an HTML file. */
export const upstream: string | undefined = script.dataset.upstream

const data = upstream ? null : script.previousElementSibling
export const sourceMap: ReadonlyArray<SourceEntry> = JSON.parse(data?.textContent ?? "[]")

/** The page's scripts should find the document as it was written. */
export const removeOwnElements = (): void => {
  data?.remove()
  script.remove()
}

// `parent` is a name that a page's own `var` may take.
export const reviewPage: Window = window.parent

export const report = (message: Report): void => reviewPage.postMessage(message, "*")

/** Makes a function that reports only what differs from its last report. */
export const reportingChanges = (): ((message: Report) => void) => {
  let last = ""
  return (message) => {
    const next = JSON.stringify(message)
    if (next !== last) report(message)
    last = next
  }
}

export const currentRoute = (): string => location.pathname + location.search + location.hash

/** Listens ahead of the page's own handlers. */
export const on = <Type extends keyof (WindowEventMap & DocumentEventMap)>(
  type: Type,
  listener: (event: (WindowEventMap & DocumentEventMap)[Type]) => void
): void => addEventListener(type, listener as EventListener, true)

export const swallow = (event: Event): void => {
  event.preventDefault()
  event.stopImmediatePropagation()
}
