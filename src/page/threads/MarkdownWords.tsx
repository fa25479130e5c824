import { computed } from "@preact/signals"
import { useLayoutEffect, useRef } from "preact/hooks"
import { THREAD_MENTION } from "../../domain/review/mentions.ts"
import { prepareImages } from "../rendering/images.ts"
import { highlightFences, snippetElements } from "../rendering/snippet.ts"
import { textNodesIn } from "../rendering/textNodes.ts"
import { notes } from "../state/notes.ts"
import { goToNote } from "../state/stage.ts"

const numbers = computed(() => new Set(notes.value.map(({ n }) => String(n))))

const threadLink = (n: string): HTMLElement => {
  const link = Object.assign(document.createElement("a"), { href: `#thread-${n}`, textContent: `#${n}` })
  link.addEventListener("click", (event) => {
    event.preventDefault()
    const thread = notes.peek().find((note) => note.n === Number(n))
    if (thread) goToNote(thread)
  })
  return link
}

const linkThreads = (part: Element, known: ReadonlyArray<string>): void => {
  const partOf = (text: string, at: number) =>
    at % 2 === 0 ? text : known.includes(text) ? threadLink(text) : `#${text}`
  for (const node of textNodesIn(part))
    if (THREAD_MENTION.test(node.data) && !node.parentElement?.closest("code, a, button"))
      node.replaceWith(...node.data.split(THREAD_MENTION).map(partOf))
}

export interface WordsProps {
  readonly text: string
  /** Its `#3` is not a thread of this review. */
  readonly isFromElsewhere?: boolean | undefined
}

export const MarkdownWords = ({ text, isFromElsewhere }: WordsProps) => {
  const ref = useRef<HTMLDivElement>(null)
  const known = text.split(THREAD_MENTION).filter((part, at) => at % 2 === 1 && numbers.value.has(part))
  useLayoutEffect(() => {
    const words = ref.current as HTMLElement
    words.replaceChildren(...snippetElements(text, { isComment: true }))
    // The styles keep every typed line end, so a break would make a second one.
    for (const lineBreak of words.querySelectorAll("br")) lineBreak.remove()
    if (!isFromElsewhere) linkThreads(words, known)
    prepareImages(words, { onChange: () => {}, assetUrl: () => "" })
    highlightFences(words)
  }, [text, known.join()])
  return <div ref={ref} class="body prose" />
}
