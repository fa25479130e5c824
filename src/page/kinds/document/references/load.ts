import { effect, signal } from "@preact/signals"
import { extensionOf } from "../../../../domain/targets/fileTypes.ts"
import { repeatInBackground } from "../../../rendering/gradual.ts"
import { type Shown, shown } from "../../../state/documents.ts"
import { currentListing } from "../../../state/projectListing.ts"
import { view } from "../../../state/review.ts"
import type { Canvas } from "../TextView.tsx"
import { opensAsDocument } from "./origin.ts"

/** The part of the page that marks the files that a text names. It loads after the text has been painted. */
export const referencesPage = signal<typeof import("./index.ts") | undefined>(undefined)

const PLAIN_TEXT = [".txt", ".adoc", ".log"]
const LOCAL_LINK = "a[href]:not([target], [href^='#'])"

const painted = (): Promise<void> => new Promise((resolve) => repeatInBackground(() => Boolean(resolve())))

const isChecked = ({ format, path }: Shown): boolean =>
  view.peek().hasProject && (format === "markdown" || PLAIN_TEXT.includes(extensionOf(path)))

/** Listing a large repository takes the server about as long as the first paint takes the page, so the two overlap. */
export const listFilesEarly = (): void =>
  void effect(() => {
    const document = shown.value
    if (document && isChecked(document) && /\w[./][a-z]/.test(document.text)) currentListing().catch(() => undefined)
  })

/** Gives a function that stops it. */
export const markReferencesOn = (canvas: Canvas): (() => void) | undefined => {
  const { article, document } = canvas
  if (!isChecked(document)) return undefined
  const lifetime = new AbortController()
  const { signal } = lifetime
  let earlyLink: HTMLElement | undefined
  const holdLink = (event: MouseEvent): void => {
    const link = (event.target as Element).closest<HTMLElement>(LOCAL_LINK)
    if (!link || opensAsDocument(document, link) || !getSelection()?.isCollapsed) return
    event.preventDefault()
    earlyLink = link
  }
  article.addEventListener("click", holdLink, { capture: true, signal })
  void painted()
    .then(() => import("./index.ts"))
    .then((module) => {
      referencesPage.value = module
      return module.showReferencesOn(canvas, signal)
    })
    // With no server the text stays as it is, and the page says so by itself.
    .catch(() => undefined)
    .then(() => {
      article.removeEventListener("click", holdLink, { capture: true })
      if (!signal.aborted) earlyLink?.click()
    })
  return () => lifetime.abort()
}
