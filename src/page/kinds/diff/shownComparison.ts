import { batch, computed, effect, signal, untracked } from "@preact/signals"
import type { Changes } from "../../../domain/diff/model.ts"
import type { Showing } from "../../../domain/protocol/pageCalls.ts"
import { messageOf } from "../../../domain/text/text.ts"
import { call } from "../../state/call.ts"
import { seenRevision, seenSnapshot } from "../../state/documents.ts"
import { activeKey, holdsOpenBox, notes, noteWith } from "../../state/notes.ts"
import { boot } from "../../state/review.ts"
import { comparisonOf } from "./comparison.ts"
import { notesByPath } from "./pins.ts"
import { choice, openingOf, showing } from "./rounds.ts"

const NOTHING: Changes = { compared: "", files: [], notices: [] }

const given = comparisonOf(openingOf(boot.view), boot.diff?.changes ?? NOTHING, boot.diff?.patches ?? {})

/** What is on the screen. */
export const comparison = signal(given)

const isSame = (a: Showing, b: Showing): boolean => JSON.stringify(a) === JSON.stringify(b)

const cameWithAnother = !isSame(given.showing, showing.peek())

/** After a reload, the page may come with another view than the one that was chosen. That one is not drawn. */
export const isResuming = computed(
  () => cameWithAnother && comparison.value.listed === given.listed && !isSame(given.showing, showing.value)
)

export const paths = computed(() => comparison.value.files.map(({ change }) => change.path))

/** Why what was asked for is not on the screen. */
export const problem = signal<string | undefined>(undefined)

/** The comment that was being typed when a revision came. Drawing its file anew would take the box away mid-word. */
const interrupted = signal<string | undefined>(undefined)

export const isHeldBack = computed(() =>
  notes.value.some((note) => note.key === interrupted.value && holdsOpenBox(note))
)

export const showLatest = async (): Promise<void> => {
  const [asked, wanted] = [choice.peek(), showing.peek()]
  const isShown = isSame(wanted, comparison.peek().showing)
  try {
    const changes = isShown ? undefined : await call("changes", wanted)
    if (asked !== choice.peek()) return
    const typed = changes && document.querySelector<HTMLElement>(".file .card:has(textarea:focus)")?.dataset.key
    interrupted.value = typed
    if (typed) return
    batch(() => {
      if (changes) comparison.value = comparisonOf(wanted, changes, {}, comparison.peek())
      seenRevision.value = asked.of.revision
      seenSnapshot.value = asked.of.diff?.snapshot
      problem.value = undefined
    })
  } catch (error) {
    problem.value = messageOf(error)
  }
}

/** An active thread whose file leaves the screen would open in the dock, over what the person has turned to. */
const leaveThreadsWithTheirFiles = (): void => {
  let before = comparison.peek().byPath
  comparison.subscribe(({ byPath }) => {
    const path = noteWith(activeKey.peek())?.anchor?.path
    if (path && before.has(path) && !byPath.has(path)) activeKey.value = undefined
    before = byPath
  })
}

/** Keeps the screen in step with what was chosen. */
export const showChosenComparison = (): void => {
  seenSnapshot.value = boot.view.diff?.snapshot
  leaveThreadsWithTheirFiles()
  effect(() => void (choice.value && !isHeldBack.value && untracked(showLatest)))
  // Once the box has lost the focus, the person's own choice of another view need not wait for it.
  effect(() => void (choice.value && untracked(() => isHeldBack.value && showLatest())))
  // The agent may start a thread in a file that has not changed.
  effect(() => {
    const shown = comparison.value
    const threads = notesByPath.value
    if (shown.pair && shown.listed.files.some(({ path }) => threads.has(path) && !shown.byPath.has(path)))
      comparison.value = comparisonOf(shown.showing, shown.listed, {}, shown)
  })
}
