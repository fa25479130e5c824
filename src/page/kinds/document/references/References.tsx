import { useRef } from "preact/hooks"
import { summaryOf } from "../../../../domain/references/tally.ts"
import { carded } from "./card.ts"
import { type Checked, checked } from "./marking.ts"
import { markedAt } from "./marks.ts"
import { ReferenceCard } from "./ReferenceCard.tsx"

/** It stands in the column's top padding, and so moves no text when it arrives. */
const Summary = ({ canvas, references, counts }: Checked) => {
  const steps = useRef(0)
  const summary = summaryOf(references, counts)
  if (!summary.endsWith("not found")) return <p class="references-summary">{summary}</p>

  const showNext = (): void => {
    const marks = canvas.article.querySelectorAll(".reference.not-found[aria-description]")
    const marked = markedAt(marks[steps.current++ % marks.length] ?? null)
    if (!marked) return
    canvas.surface.reveal(marked.reference.start)
    marked.mark.scrollIntoView({ block: "center" })
    carded.value = { ...marked, isPinned: true }
  }
  return (
    <button type="button" class="plain references-summary" title="Go to the next that was not found" onClick={showNext}>
      {summary}
    </button>
  )
}

export const References = () =>
  checked.value ? (
    <>
      <Summary {...checked.value} />
      {carded.value && <ReferenceCard {...carded.value} checked={checked.value} />}
    </>
  ) : null
