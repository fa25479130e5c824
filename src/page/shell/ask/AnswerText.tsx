import { useLayoutEffect, useRef } from "preact/hooks"
import { highlightFences, snippetElements } from "../../rendering/snippet.ts"

export const AnswerText = ({ text, isWhole }: { readonly text: string; readonly isWhole: boolean }) => {
  const ref = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const answer = ref.current as HTMLElement
    answer.replaceChildren(...snippetElements(text))
    // What a model writes can be steered by the document, so it gets no pictures.
    for (const image of answer.querySelectorAll("img")) image.remove()
    if (isWhole) highlightFences(answer)
  }, [text, isWhole])
  return <div ref={ref} class="prose" />
}
