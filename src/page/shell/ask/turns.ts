import { computed, effect, signal } from "@preact/signals"
import type { Answer, Answerer, Exchange } from "../../../domain/ask/question.ts"
import type { Anchor } from "../../../domain/review/comment.ts"
import { messageOf } from "../../../domain/text/text.ts"
import { call } from "../../state/call.ts"
import { shown } from "../../state/documents.ts"
import { newKey } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { stage } from "../../state/stage.ts"
import { withStorage } from "../../state/storage.ts"

/** A question with its answer so far. */
export interface Turn {
  readonly key: string
  readonly answerer: Answerer
  readonly question: string
  readonly anchor: Anchor | undefined
  readonly answer: Answer
}

interface Kept {
  readonly turns: ReadonlyArray<Turn>
  readonly typed: string
  readonly preferred?: string | undefined
}

const RETRY_MILLIS = 2000
const STORAGE_KEY = `plannotator-ask-${view.peek().id}`

// The tab keeps the exchange through a reload.
const kept: Kept = withStorage("sessionStorage", (storage) => JSON.parse(storage.getItem(STORAGE_KEY) ?? "")) ?? {
  turns: [],
  typed: ""
}

export const turns = signal(kept.turns)
export const typed = signal(kept.typed)
/** The id of the answerer that the person chose. */
export const preferred = signal(kept.preferred)

effect(() => {
  const now: Kept = { turns: turns.value, typed: typed.value, preferred: preferred.value }
  withStorage("sessionStorage", (storage) => storage.setItem(STORAGE_KEY, JSON.stringify(now)))
})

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
const patiently = <A>(attempt: () => Promise<A>): Promise<A> =>
  attempt().catch(() => new Promise((resume) => setTimeout(resume, RETRY_MILLIS)).then(attempt))

const follow = async (key: string): Promise<void> => {
  for (let turn = running.peek(); turn?.key === key; turn = running.peek()) {
    const { state, text } = turn.answer
    const more = await patiently(() => call("answer", { key, state, length: text.length }))
    update(key, () => ({ ...more, text: text + more.text }))
  }
}

let asked: Promise<unknown> = Promise.resolve()

export const ask = (answerer: Answerer, question: string, anchor: Anchor | undefined): void => {
  if (running.peek()) return
  const key = newKey()
  const earlier = turns
    .peek()
    .filter(({ answer }) => answer.text !== "")
    .map((turn): Exchange => ({ question: turn.question, quote: turn.anchor?.quote, answer: turn.answer.text }))
  turns.value = [...turns.peek(), { key, answerer, question, anchor, answer: { state: "waiting", text: "" } }]
  const path = stage.peek()?.readingPath?.() ?? shown.peek()?.path
  asked = call("ask", { key, answerer: answerer.id, text: question, anchor, path, earlier })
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
  asked.then(() => call("cancel", { key })).catch(() => {})
}

export const startOver = (): void => {
  stop()
  turns.value = []
}

const unfinished = running.peek()
if (unfinished) follow(unfinished.key).catch(failing(unfinished.key))
