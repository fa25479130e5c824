import { signal } from "@preact/signals"
import { into } from "../state/signals.ts"
import { complain } from "../state/toasts.ts"
import type { WordsProps } from "./MarkdownWords.tsx"

const MAY_BE_MARKDOWN = /[`*_~[#|]|^\s*(?:[-+>=]|\d+[.)]\s)|^(?: {4}|\t)|:\/\/|www\./m

const renderer = signal<typeof import("./MarkdownWords.tsx") | undefined>(undefined)

export const PlainWords = ({ text }: { readonly text: string }) => (
  <p class="body" dir="auto">
    {text}
  </p>
)

/** A comment as Markdown. Plain sentences need no renderer, and others show as typed until it has loaded. */
export const Words = ({ text, isFromElsewhere }: WordsProps) => {
  if (!MAY_BE_MARKDOWN.test(text)) return <PlainWords text={text} />
  if (renderer.value) return <renderer.value.MarkdownWords text={text} isFromElsewhere={isFromElsewhere} />
  import("./MarkdownWords.tsx").then(into(renderer), complain)
  return <PlainWords text={text} />
}
