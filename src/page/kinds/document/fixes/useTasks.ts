import { computed, effect, type ReadonlySignal } from "@preact/signals"
import type { RefObject } from "preact"
import { useLayoutEffect } from "preact/hooks"
import { isTick } from "../../../../domain/fixes/rules.ts"
import type { Comment } from "../../../../domain/review/comment.ts"
import type { Shown } from "../../../state/documents.ts"
import { remove, save } from "../../../state/editing.ts"
import { applyToFile, isApplicable, undoFix } from "../../../state/fixes.ts"
import { newKey, notes } from "../../../state/notes.ts"
import { view } from "../../../state/review.ts"
import { computedData } from "../../../state/signals.ts"
import { isOnShownDocument } from "../../../state/stage.ts"
import { listen } from "../../../ui/listen.ts"

const BOXES = "input[data-task]:not(.question *)"
const BOX_LENGTH = "[ ]".length

const startOf = (box: HTMLElement): number => Number(box.dataset.task)

/** Ticks that go to the agent as a Replace. */
const drafts = computed(() =>
  notes.value.filter((note) => note.status !== "sent" && note.span && isTick(note) && isOnShownDocument(note))
)
const drafted = computedData(() => drafts.value.map(({ span, body }) => ({ start: span?.start, body })))
const isConcluded = computed(() => view.value.concluded)

/** The boxes whose click is on its way to the file. */
const underWay = new Set<number>()

/** The text is drawn anew after a tick, and the keyboard goes on from the same box. */
let lastTicked: number | undefined

const toggle = async ({ path, hash, text }: Shown, start: number): Promise<void> => {
  const draft = drafts.peek().find(({ span }) => span?.start === start)
  if (draft) return remove(draft)
  const end = start + BOX_LENGTH
  const made = view
    .peek()
    .fixes.find(({ comment, range }) => isTick(comment) && comment.anchor?.path === path && range?.start === start)
  const quote = text.slice(start, end)
  if (made?.range?.hash === hash) return undoFix(made.n)
  const anchor = { type: "text" as const, path, hash, start, end, quote }
  const tick: Comment = { key: newKey(), kind: "replace", anchor, body: quote === "[ ]" ? "[x]" : "[ ]" }
  return isApplicable(tick) ? applyToFile(tick) : save(tick)
}

/** Lets the tasks of a rendered document be ticked, as its parts appear. */
export const useTasks = (
  articleRef: RefObject<HTMLElement | null>,
  mounted: ReadonlySignal<unknown>,
  document: Shown
): void =>
  useLayoutEffect(() => {
    const article = articleRef.current
    if (!article || !/\[[ xX]\]/.test(document.text)) return
    const show = (): void => {
      const [ticks, isOn] = [drafted.value, mounted.value !== undefined && !isConcluded.value]
      for (const box of article.querySelectorAll<HTMLInputElement>(BOXES)) {
        const start = startOf(box)
        const mark = ticks.find((tick) => tick.start === start)?.body ?? document.text.slice(start, start + BOX_LENGTH)
        box.disabled = !isOn
        if (!underWay.has(start)) box.checked = mark !== "[ ]"
        if (start === lastTicked && window.document.activeElement === window.document.body)
          box.focus({ preventScroll: true })
      }
    }
    const tick = async (start: number): Promise<void> => {
      underWay.add(start)
      await toggle(document, start)
      underWay.delete(start)
      // After a write the new text brings its own boxes.
      if (view.peek().documents.some(({ hash }) => hash === document.hash)) show()
    }
    const click = (event: MouseEvent): void => {
      const box = event.target
      lastTicked = box instanceof HTMLInputElement && box.matches(BOXES) ? startOf(box) : undefined
      if (lastTicked === undefined) return
      if (underWay.has(lastTicked) || event.detail > 1) event.preventDefault()
      else void tick(lastTicked)
    }
    const stops = [effect(show), listen(window, ["click"], click)]
    return () => {
      for (const stop of stops) stop()
    }
  }, [document])
