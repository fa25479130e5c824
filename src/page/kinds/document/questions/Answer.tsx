import { render } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import type { Surface } from "../../../rendering/surface.ts"
import { filesIn, takeImages } from "../../../state/attachments.ts"
import type { Shown } from "../../../state/documents.ts"
import { view } from "../../../state/review.ts"
import { Images } from "../../../threads/Images.tsx"
import { Button } from "../../../ui/Button.tsx"
import { pressOf } from "../../../ui/keyboard.ts"
import { listen } from "../../../ui/listen.ts"
import { useBoxText } from "../../../ui/useBoxText.ts"
import { answersTo, changeAnswer, presentAnswer, type Question } from "./answers.ts"
import { type Choice, choicesIn } from "./choices.ts"

/** A new revision draws the box anew, and the next letters must not land on the page as keys. */
let typingInto: string | undefined

/** The shortcuts that work on a choice. They only move around, or open a box of their own. */
const STILL_KEYS = [..."gqjknpsvc[]\\?"]

const Answer = ({ block, question }: { readonly block: HTMLElement; readonly question: Question }) => {
  const { anchor, choices } = question
  const ref = useRef<HTMLTextAreaElement>(null)
  const { concluded } = view.value
  const { body, choices: chosen = [] } = presentAnswer(question)
  const offersOne = choices[0]?.input.type === "radio"
  useBoxText(ref, body)

  const choose = ({ label, input }: Choice, { detail }: MouseEvent): void => {
    const now = presentAnswer(question).choices ?? []
    // A click on the chosen one clears it, unless that is the second half of a double click.
    const isChosen = !now.includes(label) || (offersOne && detail > 1)
    const others = offersOne ? [] : now
    const labels = choices.map((choice) => choice.label)
    changeAnswer(question, { choices: labels.filter((other) => (other === label ? isChosen : others.includes(other))) })
    input.checked = isChosen
    input.focus({ preventScroll: true })
  }

  // People choose and type on. As shortcuts, those letters would edit or remove some other comment.
  const startNote = (event: KeyboardEvent): void => {
    const { chord, typed } = pressOf(event)
    if (typed === undefined || STILL_KEYS.includes(chord) || STILL_KEYS.includes(typed)) return
    event.stopPropagation()
    ref.current?.focus({ preventScroll: true })
  }

  const takeFiles = (event: ClipboardEvent | DragEvent): void => {
    const add = (name: string): void =>
      changeAnswer(question, { images: [...(presentAnswer(question).images ?? []), name] })
    if (!concluded) takeImages(filesIn(event), add)
  }

  useLayoutEffect(() => {
    block.ondrop = takeFiles
    // While a choice has the focus, a browser sends a paste to the body.
    return listen(
      window,
      ["paste"],
      (event: ClipboardEvent) => block.contains(document.activeElement) && takeFiles(event)
    )
  }, [concluded])

  useLayoutEffect(() => {
    for (const choice of choices) {
      Object.assign(choice.input, { checked: chosen.includes(choice.label), disabled: concluded, onkeydown: startNote })
      choice.item.onclick = (event) => {
        const isOnWords = !(event.target as Element).closest("input, a, .reference") && getSelection()?.isCollapsed
        if (!concluded && (event.target === choice.input || isOnWords)) choose(choice, event)
      }
    }
  })

  useLayoutEffect(() => {
    if (typingInto === anchor.quote) ref.current?.focus({ preventScroll: true })
  }, [])

  const clear = (): void => {
    changeAnswer(question, { choices: [] })
    ref.current?.focus({ preventScroll: true })
  }

  return (
    <>
      <textarea
        ref={ref}
        aria-label={`Your answer to: ${anchor.quote}`}
        dir="auto"
        rows={1}
        disabled={concluded}
        placeholder={
          answersTo(anchor).sent
            ? "Add to your answer"
            : choices.length > 0
              ? "Something else, or a note"
              : "Your answer"
        }
        onInput={({ currentTarget }) => changeAnswer(question, { body: currentTarget.value })}
        onFocus={() => {
          typingInto = anchor.quote
        }}
        onBlur={({ currentTarget }) =>
          queueMicrotask(() => {
            if (currentTarget.isConnected) typingInto = undefined
          })
        }
      />
      <Images
        note={answersTo(anchor).draft}
        onChange={concluded ? undefined : (left) => changeAnswer(question, { images: left })}
      />
      {offersOne && chosen.length > 0 && !concluded && (
        <Button label="Clear the choice" class="plain clear-choice" onClick={clear} />
      )}
    </>
  )
}

/** Puts controls into a rendered question. A list that ends it holds its choices. Gives a function that lets go. */
export const makeAnswerable = (block: HTMLElement, surface: Surface, { path, hash, text }: Shown): (() => void) => {
  const list = block.querySelector(":scope > :is(ul, ol):last-child:not(:first-child)")
  const asked = new Range()
  asked.selectNodeContents(block)
  if (list) asked.setEndBefore(list)
  const span = surface.spanOf(asked)
  if (!span) return () => {}
  const anchor = { type: "text", path, hash, ...span, quote: text.slice(span.start, span.end) } as const
  const type = block.classList.contains("multiple") ? "checkbox" : "radio"
  const choices = list ? choicesIn(list, text, { type, name: `question-${span.start}` }) : []
  const host = block.appendChild(document.createElement("div"))
  Object.assign(block, { role: "group", ariaLabel: anchor.quote })
  render(<Answer block={block} question={{ anchor, choices }} />, host)
  return () => render(null, host)
}
