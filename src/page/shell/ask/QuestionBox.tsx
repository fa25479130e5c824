import { X } from "lucide-preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import type { Answerer } from "../../../domain/ask/question.ts"
import { askingAbout, askOpenings } from "../../state/ask.ts"
import { Button, IconButton } from "../../ui/Button.tsx"
import { isComposing } from "../../ui/keyboard.ts"
import { useBoxText } from "../../ui/useBoxText.ts"
import { Quote } from "./TurnView.tsx"
import { ask, preferred, running, stop, turns, typed } from "./turns.ts"

interface Props {
  readonly answerers: ReadonlyArray<Answerer>
  /** Absent until the server has said who there is. */
  readonly answerer: Answerer | undefined
}

const dropSelection = (): void => {
  askingAbout.value = undefined
}

export const QuestionBox = ({ answerers, answerer }: Props) => {
  const ref = useRef<HTMLTextAreaElement>(null)
  const about = askingAbout.value
  const canSend = answerer !== undefined && typed.value.trim() !== "" && !running.value

  const thenType = (act: () => void) => (): void => {
    act()
    ref.current?.focus({ preventScroll: true })
  }
  useBoxText(ref, typed.value)
  useLayoutEffect(() => ref.current?.focus({ preventScroll: true }), [askOpenings.value])

  const send = (): void => {
    if (!canSend) return
    ask(answerer, typed.peek().trim(), about)
    dropSelection()
    typed.value = ""
  }

  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event) || event.key !== "Enter" || event.shiftKey) return
    event.preventDefault()
    send()
  }

  return (
    <div class="ask-box">
      {about && (
        <div class="ask-about">
          <Quote anchor={about} />
          <IconButton label="Ask without this selection" icon={X} onClick={thenType(dropSelection)} />
        </div>
      )}
      <textarea
        ref={ref}
        aria-label="Question"
        dir="auto"
        rows={2}
        placeholder={about ? "About this selection…" : turns.value.length > 0 ? "Follow up…" : "About this review…"}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value
        }}
        onKeyDown={onKeyDown}
      />
      <div class="ask-send">
        {answerers.length > 1 && (
          <select
            aria-label="Who answers"
            value={answerer?.id}
            onChange={({ currentTarget }) => {
              preferred.value = currentTarget.value
            }}
          >
            {answerers.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )}
        {running.value ? (
          <Button label="Stop answering" onClick={thenType(stop)} />
        ) : (
          <Button label={`Ask ${answerer?.name ?? "…"}`} class="primary" disabled={!canSend} onClick={thenType(send)} />
        )}
      </div>
    </div>
  )
}
