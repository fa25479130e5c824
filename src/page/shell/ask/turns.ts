import { computed } from "@preact/signals"
import type { Answer, Answerer, Exchange } from "../../../domain/ask/question.ts"
import type { Anchor } from "../../../domain/review/comment.ts"
import { messageOf } from "../../../domain/text/text.ts"
import { call } from "../../state/call.ts"
import { keptSignal } from "../../state/kept.ts"
import { kind } from "../../state/kind.ts"
import { newKey } from "../../state/notes.ts"
import { pause } from "../../state/pause.ts"

/** A question with its answer so far. */
export interface Turn {
  readonly key: string
  readonly answerer: Answerer
  readonly question: string
  readonly anchor: Anchor | undefined
  readonly answer: Answer
}

const RETRY_MILLIS = 2000

export const turns = keptSignal<ReadonlyArray<Turn>>("ask turns", [])
export const typed = keptSignal("ask typed", "")
/** The id of the answerer that the person chose. */
export const preferred = keptSignal<string | undefined>("ask answerer", undefined)

export const isUnderWay = ({ answer }: Turn): boolean => answer.state === "waiting" || answer.state === "answering"

export const running = computed(() => turns.value.find(isUnderWay))

/** Changes a turn's answer, unless it has ended. */
const update = (key: string, next: (answer: Answer) => Answer): void => {
  turns.value = turns
    .peek()
    .map((turn) => (turn.key === key && isUnderWay(turn) ? { ...turn, answer: next(turn.answer) } : turn))
}

const failing = (key: string) => (error: unknown) =>
  update(key, ({ text }) => ({ state: "failed", text, problem: messageOf(error) }))

/** A reload breaks the call that is waiting, which must not count as a failure. Nor should a hiccup. */
const patiently = <A>(attempt: () => Promise<A>): Promise<A> => attempt().catch(() => pause(RETRY_MILLIS).then(attempt))

const follow = async (key: string): Promise<void> => {
  for (let turn = running.peek(); turn?.key === key; turn = running.peek()) {
    const { state, text } = turn.answer
    const more = await patiently(() => call("answer", { key, state, length: text.length }))
    update(key, () => ({ ...more, text: text + more.text }))
  }
}

/** The call that put the last question. Absent until this page has put one, or has resumed one. */
let asked: Promise<unknown> | undefined

export const ask = (answerer: Answerer, question: string, anchor: Anchor | undefined): void => {
  if (running.peek()) return
  const key = newKey()
  const earlier = turns
    .peek()
    .filter(({ answer }) => answer.text !== "")
    .map((turn): Exchange => ({ question: turn.question, quote: turn.anchor?.quote, answer: turn.answer.text }))
  turns.value = [...turns.peek(), { key, answerer, question, anchor, answer: { state: "waiting", text: "" } }]
  asked = call("ask", { key, answerer: answerer.id, text: question, anchor, path: kind.currentPath(), earlier })
  asked.then(() => follow(key)).catch(failing(key))
}

export const askAgain = (answerer: Answerer, { key, question, anchor }: Turn): void => {
  turns.value = turns.peek().filter((turn) => turn.key !== key)
  ask(answerer, question, anchor)
}

export const stop = (): void => {
  const key = running.peek()?.key
  if (!key) return
  update(key, ({ text }) => ({ state: "cancelled", text }))
  // It must not overtake the question. If it is lost, the server stops an answer that nobody reads.
  asked?.then(() => call("cancel", { key })).catch(() => {})
}

export const startOver = (): void => {
  stop()
  turns.value = []
}

/** Goes on with an answer that a reload interrupted. */
export const resume = (): void => {
  const key = running.peek()?.key
  if (asked || !key) return
  asked = Promise.resolve()
  follow(key).catch(failing(key))
}
