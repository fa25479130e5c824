import { signal } from "@preact/signals"
import { Eraser } from "lucide-preact"
import { useEffect, useLayoutEffect, useRef } from "preact/hooks"
import type { Answerer } from "../../../domain/ask/question.ts"
import { openAsk } from "../../state/ask.ts"
import { call } from "../../state/call.ts"
import { view } from "../../state/review.ts"
import { complain } from "../../state/toasts.ts"
import { SidePanel } from "../../threads/SidePanel.tsx"
import { IconButton } from "../../ui/Button.tsx"
import { QuestionBox } from "./QuestionBox.tsx"
import { TurnView } from "./TurnView.tsx"
import { askAgain, preferred, resume, running, startOver, turns } from "./turns.ts"
import "./ask.css"

const answerers = signal<ReadonlyArray<Answerer> | undefined>(undefined)

const NEAR_THE_END = 40

const clear = (): void => {
  startOver()
  openAsk()
}

const introduction = (answerer: Answerer): string =>
  view.value.request.ask === "session"
    ? "The conversation that opened this review answers from what it knows. Your questions add nothing to its history, and are not feedback."
    : `${answerer.name} answers in a run of its own, and can change nothing. Your question and the text under review go to its model.`

export const AskPanel = () => {
  const log = useRef<HTMLDivElement>(null)
  const followsEnd = useRef(true)
  const offered = answerers.value
  const answerer = offered?.find(({ id }) => id === preferred.value) ?? offered?.[0]
  const all = turns.value

  useLayoutEffect(resume, [])
  // Each opening of the review can bring other answerers.
  useEffect(() => {
    call("answerers", {}).then((found) => {
      answerers.value = found
    }, complain)
  }, [view.value.request.id])

  useLayoutEffect(() => {
    followsEnd.current = true
  }, [all.at(-1)?.key])
  useLayoutEffect(() => {
    if (followsEnd.current) log.current?.scrollTo(0, log.current.scrollHeight)
  })

  return (
    <SidePanel
      name="Ask"
      class="ask"
      head={all.length > 0 && <IconButton label="Clear the questions" icon={Eraser} onClick={clear} />}
    >
      <div
        ref={log}
        class="side-body"
        role="log"
        aria-label="Questions and answers"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          followsEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END
        }}
      >
        {answerer && all.length === 0 && <p class="ask-status">{introduction(answerer)}</p>}
        {all.map((turn) => (
          <TurnView
            key={turn.key}
            turn={turn}
            again={answerer && !running.value ? () => askAgain(answerer, turn) : undefined}
          />
        ))}
        {offered?.length === 0 && (
          <p class="ask-status">
            Nobody is there to ask: no agent's plugin opened this review, and no agent CLI is installed. Put{" "}
            <code>claude</code>, <code>codex</code>, <code>opencode</code>, <code>pi</code> or <code>gemini</code> on
            your PATH, then open the review again.
          </p>
        )}
      </div>
      {offered?.length !== 0 && <QuestionBox answerers={offered ?? []} answerer={answerer} />}
    </SidePanel>
  )
}
