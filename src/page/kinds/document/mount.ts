import { outlineOf } from "../../../domain/markdown/outline.ts"
import { languageOf } from "../../rendering/languages.ts"
import { mountMarkdown } from "../../rendering/markdown.ts"
import { mountSource } from "../../rendering/source.ts"
import type { Surface } from "../../rendering/surface.ts"
import { assetsRevision, openDocument, type Shown } from "../../state/documents.ts"
import { startVisit } from "../../state/places.ts"

export const mountRendered = (
  article: HTMLElement,
  { path: from, text, baseUrl }: Shown,
  onChange: () => void
): Surface =>
  mountMarkdown(article, text, {
    baseUrl,
    assetUrl: (reference) =>
      `image?${new URLSearchParams({ from, reference, revision: String(assetsRevision.peek()) })}`,
    beforeJump: startVisit,
    onLink: (reference) => openDocument({ from, reference }),
    onChange
  })

export const mountAsWritten = (article: HTMLElement, { path, text, format }: Shown, onChange: () => void): Surface => {
  const isMarkdown = format === "markdown"
  const language = isMarkdown ? "markdown" : languageOf(path)
  return { ...mountSource(article, text, { language, onChange }), headings: isMarkdown ? outlineOf(text) : [] }
}
