import { computed, effect, signal } from "@preact/signals"
import type { Showing } from "../../../domain/protocol/pageCalls.ts"
import type { ReviewView } from "../../../domain/protocol/pageProtocol.ts"
import type { RevisionPair } from "../../../domain/review/history.ts"
import { sought, stopSeeking } from "../../state/awaitedChange.ts"
import { keep, recall } from "../../state/kept.ts"
import { lookAt } from "../../state/lookedAt.ts"
import { holdsOpenBox, notes } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { say } from "../../state/toasts.ts"

/** What is asked for: the changes between two revisions, or else the whole diff. It is about one state of the review. */
interface Choice {
  readonly pair: RevisionPair | undefined
  readonly of: ReviewView
}

const opening = (of: ReviewView): Choice => ({
  pair: of.diff?.since ? { from: of.diff.since, to: of.revision } : undefined,
  of
})

const scopeOf = ({ subject, diff }: ReviewView): string => JSON.stringify([subject.diff, diff?.run?.snapshot])

/** A choice outlives a reload, but not the coming of something new to look at. */
const occasionOf = (of: ReviewView): string => `${of.request.round} ${of.diff?.since} ${scopeOf(of)}`

interface KeptChoice {
  readonly pair: RevisionPair | undefined
  readonly occasion: string
  readonly revision: number
}

const resumed = (of: ReviewView): Choice => {
  const kept = recall<KeptChoice>("rounds")
  if (kept?.occasion !== occasionOf(of)) return opening(of)
  const { pair, revision } = kept
  return { pair: pair && (revision === of.revision ? pair : { from: pair.from, to: of.revision }), of }
}

export const choice = signal(resumed(view.peek()))

const showingOf = ({ pair, of }: Choice): Showing => ({ ...pair, snapshot: of.diff?.snapshot ?? "" })

export const openingOf = (of: ReviewView): Showing => showingOf(opening(of))

export const showing = computed(() => showingOf(choice.value))

/** The revision from which "Since last look" compares, if there is one. */
export const lastLook = computed(() => view.value.diff?.since ?? view.value.lastLook)

export const choose = (pair: RevisionPair | undefined): void => {
  choice.value = { pair, of: view.peek() }
  if (pair) lookAt(pair)
}

export const showSinceLastLook = (): void => {
  const from = lastLook.peek()
  if (from) choose({ from, to: view.peek().revision })
}

export const toggleRounds = (): void => (choice.peek().pair ? choose(undefined) : showSinceLastLook())

const READING_MILLIS = 30_000

let activeAt = Number.NEGATIVE_INFINITY

const noteActivity = ({ target }: Event): void => {
  if (!(target instanceof Element && target.closest("header, .banner"))) activeAt = performance.now()
}

/** Someone who has sent their feedback and waits wants the new round. Someone who reads on keeps their view. */
const isReading = (): boolean =>
  notes.peek().some(holdsOpenBox) || (!document.hidden && performance.now() - activeAt < READING_MILLIS)

const goOn = (next: ReviewView): void => {
  const { pair, of } = choice.peek()
  const isNewRound = next.request.round !== of.request.round
  const isSwitched = scopeOf(next) !== scopeOf(of)
  if (next.revision === of.revision && next.diff?.snapshot === of.diff?.snapshot && !isNewRound && !isSwitched) return
  const opened = opening(next)
  if (isSwitched || (opened.pair && !isReading())) {
    choice.value = opened
    return
  }
  choice.value = { pair: pair && { from: pair.from, to: next.revision }, of: next }
  if (isNewRound && opened.pair && opened.pair.from !== pair?.from) {
    const text = `Round ${next.request.round} is here.`
    say({ text, action: { label: "Show what changed", run: showSinceLastLook } })
  }
}

/** An Approve that finds a change shows that change alone, which in the full diff could be anywhere. */
const showSoughtChange = (): void => {
  const [wanted, { revision }] = [sought.value, view.value]
  if (!wanted || revision <= wanted.since) return
  stopSeeking()
  if (!wanted.keepsPlace) choose({ from: wanted.since, to: revision })
}

/** Moves the choice on as revisions and rounds come, and keeps it through a reload. */
export const followRounds = (): void => {
  choice.subscribe(({ pair, of }) =>
    keep("rounds", { pair, occasion: occasionOf(of), revision: of.revision } satisfies KeptChoice)
  )
  // A scroll event would not do: the page makes those too.
  for (const type of ["wheel", "touchmove", "keydown", "pointerdown"])
    addEventListener(type, noteActivity, { passive: true, capture: true })
  let { verdicts } = view.peek()
  view.subscribe((next) => {
    if (next.verdicts !== verdicts) activeAt = Number.NEGATIVE_INFINITY
    verdicts = next.verdicts
    goOn(next)
  })
  effect(showSoughtChange)
}
