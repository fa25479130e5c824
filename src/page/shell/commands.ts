import { computed, type ReadonlySignal, signal } from "@preact/signals"
import { type LucideIcon, MessageCircleQuestionMark, MessageSquare, Replace, Strikethrough } from "lucide-preact"
import { CHANGE_COMMANDS } from "../kinds/document/changes/load.ts"
import { selectFirstInView } from "../rendering/caret.ts"
import { canAsk, openAsk } from "../state/ask.ts"
import { compose, hasFeedback, mark, remove, reopen } from "../state/editing.ts"
import { dialog, toggleBothPanels, toggleMargin, toggleNavigation } from "../state/layout.ts"
import { moveTo, moving, startMoving, stopMoving } from "../state/moving.ts"
import { activeKey, isOpenForTyping, type Note, notes } from "../state/notes.ts"
import { boot, view } from "../state/review.ts"
import { goToNote, stage, withSelection } from "../state/stage.ts"
import { startReply, toggleResolved } from "../state/threads.ts"
import { undo } from "../state/undo.ts"
import { decide } from "../state/verdict.ts"
import { MODIFIER, pressOf } from "../ui/keyboard.ts"

export interface Command {
  readonly label: string
  readonly keys: ReadonlyArray<string>
  readonly run: () => void
  /** Absent for a command that is always there. */
  readonly isOffered?: ReadonlySignal<boolean>
}

export const offered = <A extends Command>(commands: ReadonlyArray<A>): ReadonlyArray<A> =>
  commands.filter(({ isOffered }) => isOffered?.value ?? true)

export const SELECTION_COMMANDS: ReadonlyArray<Command & { readonly icon: LucideIcon }> = [
  {
    label: "Comment",
    icon: MessageSquare,
    keys: ["Enter"],
    run: () => withSelection((anchor) => compose("comment", anchor))
  },
  {
    label: "Replace",
    icon: Replace,
    keys: ["Alt+R"],
    run: () => withSelection((anchor) => compose("replace", anchor))
  },
  {
    label: "Delete",
    icon: Strikethrough,
    keys: ["Delete", "Backspace"],
    run: () => withSelection((anchor) => mark("delete", anchor))
  },
  {
    label: "Ask",
    icon: MessageCircleQuestionMark,
    keys: ["Alt+A"],
    run: () => withSelection(openAsk),
    isOffered: canAsk
  }
]

const LABELS = ["Unclear", "Needs evidence", "Too complex", "Out of scope", "Needs tests", "Good, keep it"]

export const LABEL_COMMANDS: ReadonlyArray<Command> = LABELS.map((label, index) => ({
  label,
  keys: [`Alt+${index + 1}`],
  run: () => withSelection((anchor) => mark("label", anchor, label))
}))

/** While a comment's range is being changed, that is all that a selection is for. */
export const moveCommand = (): Command | undefined =>
  moving.value && { label: `Move comment ${moving.value.n} here`, keys: ["Enter"], run: () => withSelection(moveTo) }

const backToText = (): void => {
  stopMoving()
  stage.peek()?.focus()
}

const step = (by: 1 | -1): void => {
  const order = stage.peek()?.order?.() ?? view.peek().documents.map(({ path }) => path)
  const rank = ({ anchor }: Note): number => (anchor ? order.indexOf(anchor.path) : order.length)
  const isWanted = ({ key, resolved }: Note): boolean => !resolved || key === activeKey.peek()
  const all = notes
    .peek()
    .filter(isWanted)
    .sort((a, b) => rank(a) - rank(b))
  const at = all.findIndex(({ key }) => key === activeKey.peek())
  const next = all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length)
  if (next) goToNote(next)
}

const withActiveDraft = (use: (note: Note) => void) => (): void => {
  const note = notes.peek().find(({ key }) => key === activeKey.peek())
  if (note && note.status !== "sent" && !isOpenForTyping(note) && !view.peek().concluded) use(note)
}

const withActiveThread = (use: (note: Note) => unknown) => (): void => {
  const note = notes.peek().find(({ key }) => key === activeKey.peek())
  if (note?.status === "sent" && !view.peek().concluded) use(note)
}

export const showKeys = (): void => {
  dialog.value = { kind: "keys" }
}

/** It works inside a comment box too. It is never an empty Done, which would end the review. */
export const SEND: Command = {
  label: "Send the feedback",
  keys: [`${MODIFIER}+Shift+Enter`],
  run: () => void (hasFeedback.peek() && decide("annotated"))
}

/** Words that are typed outside any box may hold an `A` and a space, so only Enter may follow it. */
const focusVerdict = (): void => {
  const button = document.querySelector<HTMLElement>(".verdict > button:last-of-type")
  const leaveOnText = (event: KeyboardEvent): void => {
    if (event.key !== " " && pressOf(event).typed === undefined) return
    if (event.key === " ") event.preventDefault()
    stage.peek()?.focus()
  }
  button?.addEventListener("keydown", leaveOnText)
  button?.addEventListener("blur", () => button.removeEventListener("keydown", leaveOnText), { once: true })
  button?.focus()
}

// Tab would first pass every link and file. It takes a second key to press the button, so a slip decides nothing.
const goToVerdict = (label: string, gate: boolean): Command => ({
  label,
  keys: ["A"],
  run: focusVerdict,
  isOffered: computed(() => !view.value.concluded && view.value.request.gate === gate)
})

/** Keys that the view on the screen adds while it is there. */
export const viewCommands = signal<ReadonlyArray<Command>>([])

// A code review has its comments between the lines.
const MARGIN_COMMANDS: ReadonlyArray<Command> = [
  { label: "Show or hide the comments", keys: ["]"], run: toggleMargin },
  { label: "Show or hide both", keys: ["\\"], run: toggleBothPanels }
]

export const PAGE_COMMANDS: ReadonlyArray<Command> = [
  { label: "Start selecting", keys: ["s"], run: () => (stage.peek()?.startSelecting ?? selectFirstInView)() },
  { label: "Write a general comment", keys: ["g"], run: () => compose("general", undefined) },
  { label: "Ask a question", keys: ["q"], run: () => openAsk(), isOffered: canAsk },
  ...CHANGE_COMMANDS,
  { label: "Next comment", keys: ["j"], run: () => step(1) },
  { label: "Previous comment", keys: ["k"], run: () => step(-1) },
  { label: "Edit the comment", keys: ["e"], run: withActiveDraft(reopen) },
  {
    label: "Change the comment's range",
    keys: ["m"],
    run: withActiveDraft((note) => note.anchor && startMoving(note))
  },
  { label: "Remove the comment", keys: ["x"], run: withActiveDraft(remove) },
  { label: "Reply in the thread", keys: ["R"], run: withActiveThread(startReply) },
  { label: "Resolve or reopen the thread", keys: ["D"], run: withActiveThread(toggleResolved) },
  { label: "Back to the text", keys: ["Escape"], run: backToText },
  { label: "Undo", keys: [`${MODIFIER}+Z`], run: undo },
  SEND,
  goToVerdict("Go to the Approve button", true),
  goToVerdict("Go to the Send or Done button", false),
  { label: "Show or hide the contents", keys: ["["], run: toggleNavigation },
  ...(boot.diff ? [] : MARGIN_COMMANDS),
  { label: "List the keys", keys: ["?"], run: showKeys }
]
