import { Copy, MessageSquarePlus, RotateCw } from "lucide-preact"
import type { Anchor } from "../../../domain/review/comment.ts"
import { visibleText } from "../../../domain/review/visibleText.ts"
import { baseName } from "../../../domain/text/baseName.ts"
import { copy } from "../../state/copying.ts"
import { compose } from "../../state/editing.ts"
import { closeSidePanel, hasRoomForMargin } from "../../state/layout.ts"
import { Button } from "../../ui/Button.tsx"
import { AnswerText } from "./AnswerText.tsx"
import { isUnderWay, type Turn } from "./turns.ts"

export const Quote = ({ anchor }: { readonly anchor: Anchor }) => (
  <blockquote class="quote" dir="auto">
    {(visibleText(anchor) || anchor.quote || baseName(anchor.path)).slice(0, 400)}
  </blockquote>
)

/** It opens a box, so that the person reads and trims what goes out under their name. */
const commentWith = (text: string, anchor: Anchor | undefined): void => {
  if (!hasRoomForMargin.peek()) closeSidePanel()
  compose(anchor ? "comment" : "general", anchor, text.trim())
}

const statusOf = ({ answer, answerer }: Turn): string | undefined => {
  if (answer.state === "cancelled") return "Stopped."
  if (answer.state === "waiting") return `Asking ${answerer.name}…`
  return answer.state === "answering" && answer.text === "" ? "Thinking…" : undefined
}

export const TurnView = ({ turn, again }: { readonly turn: Turn; readonly again: (() => void) | undefined }) => {
  const { question, anchor, answer } = turn
  const isOver = !isUnderWay(turn)
  const status = statusOf(turn)
  const hasText = answer.text !== ""
  return (
    <div class="ask-turn" aria-busy={!isOver && hasText}>
      <div class="ask-question">
        {anchor && <Quote anchor={anchor} />}
        <p dir="auto">{question}</p>
      </div>
      {hasText && <AnswerText text={answer.text} isWhole={isOver} />}
      {status && <p class="ask-status">{status}</p>}
      {answer.problem !== undefined && (
        <p class="ask-problem danger" role="alert">
          {answer.problem}
        </p>
      )}
      {isOver && (
        <div class="thread-actions">
          {again && answer.state !== "done" && (
            <Button label="Try again" icon={RotateCw} class="plain" onClick={again} />
          )}
          <button type="button" class="plain" onClick={() => commentWith(hasText ? answer.text : question, anchor)}>
            <MessageSquarePlus />
            {hasText ? "Use as comment" : "Ask in a comment"}
          </button>
          {hasText && <Button label="Copy" icon={Copy} class="plain" onClick={() => copy(answer.text)} />}
        </div>
      )}
    </div>
  )
}
