import { DRAW_BOX } from "../pictures/command.ts"
import { selectFirstInView } from "../rendering/caret.ts"
import { canAsk, openAsk } from "../state/ask.ts"
import { chooseFile } from "../state/code.ts"
import type { Command } from "../state/commands.ts"
import { compose, hasFeedback, openBox, remove } from "../state/editing.ts"
import { goHome, goToNextReview, homeLink } from "../state/homeLink.ts"
import { kind } from "../state/kind.ts"
import { dialog, isCodeOpen, toggleBothPanels, toggleMargin, toggleNavigation } from "../state/layout.ts"
import { moving, startMoving, stopMoving } from "../state/moving.ts"
import { activeKey, isOpenForTyping, type Note, notes } from "../state/notes.ts"
import { view } from "../state/review.ts"
import { codeStage, stage } from "../state/stage.ts"
import { goToNextUnread, startReply, stepToThread, toggleResolved, toggleThreadList } from "../state/threads.ts"
import { undo } from "../state/undo.ts"
import { decide } from "../state/verdict.ts"
import { leaveSidePanel } from "../threads/SidePanel.tsx"
import { MODIFIER, pressOf } from "../ui/keyboard.ts"

const backToText = (): void => {
  document.querySelector<HTMLElement>(".tools-menu:popover-open")?.hidePopover()
  if (isCodeOpen.peek() && !moving.peek()) leaveSidePanel()
  stopMoving()
  stage.peek()?.focus()
}

const startSelecting = (): void => {
  const focused = document.activeElement?.closest(".code-view") ? codeStage : stage
  const start = focused.peek()?.startSelecting ?? selectFirstInView
  start()
}

const step = (by: 1 | -1): void => stepToThread(by, ({ resolved }) => !resolved)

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
  isOffered: () => !view.value.concluded && view.value.request.gate === gate
})

export const PAGE_COMMANDS: ReadonlyArray<Command> = [
  { label: "Start selecting", keys: ["s"], run: startSelecting },
  { label: "Write a general comment", keys: ["g"], run: () => compose("general", undefined) },
  { label: "Ask a question", keys: ["q"], run: () => openAsk(), isOffered: () => canAsk.value },
  { label: "Open a file of the project", keys: ["O"], run: chooseFile, isOffered: () => view.value.hasProject },
  { label: "Next comment", keys: ["j"], run: () => step(1) },
  { label: "Previous comment", keys: ["k"], run: () => step(-1) },
  { label: "Next unread reply", keys: ["U"], run: goToNextUnread },
  { label: "List the threads", keys: ["T"], run: toggleThreadList },
  { label: "Edit the comment", keys: ["e"], run: withActiveDraft(openBox) },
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
  DRAW_BOX,
  SEND,
  goToVerdict("Go to the Approve button", true),
  goToVerdict("Go to the Send or Done button", false),
  {
    label: "Go to the next review that waits",
    keys: ["W"],
    run: goToNextReview,
    isOffered: () => homeLink.value !== undefined && view.value.outcome !== undefined
  },
  { label: "Go to the home", keys: ["H"], run: goHome, isOffered: () => homeLink.value !== undefined },
  { label: "Show or hide the contents", keys: ["["], run: toggleNavigation },
  { label: "Show or hide the comments", keys: ["]"], run: toggleMargin, isOffered: () => kind.hasMargin },
  { label: "Show or hide both", keys: ["\\"], run: toggleBothPanels, isOffered: () => kind.hasMargin },
  { label: "List the keys", keys: ["?"], run: showKeys }
]

/** The view's own keys come first, and so win. */
export const allCommands = (): ReadonlyArray<Command> => [
  ...(stage.value?.commands ?? []),
  ...kind.commands,
  ...PAGE_COMMANDS
]
