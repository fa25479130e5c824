import { X } from "lucide-preact"
import type { ComponentChildren } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { type Command, offered } from "../state/commands.ts"
import { kind } from "../state/kind.ts"
import { dialog } from "../state/layout.ts"
import { blockingThreads } from "../state/notes.ts"
import { labelCommands, SELECTION_COMMANDS } from "../threads/selectionCommands.ts"
import { IconButton } from "../ui/Button.tsx"
import { MODIFIER } from "../ui/keyboard.ts"
import { lazy } from "../ui/lazy.tsx"
import { BlockingQuestion } from "./BlockingQuestion.tsx"
import { Finder } from "./code/Finder.tsx"
import { allCommands, PAGE_COMMANDS } from "./commands.ts"

const Attached = lazy(async () => (await import("../pictures/Attached.tsx")).Attached)
const FileChoices = lazy(async () => (await import("./code/finders.tsx")).FileChoices)
const OccurrenceChoices = lazy(async () => (await import("./code/finders.tsx")).OccurrenceChoices)

const close = (): void => {
  document.querySelector("dialog")?.close()
  dialog.value = undefined
}

const Modal = ({ title, children }: { readonly title: string; readonly children: ComponentChildren }) => {
  const ref = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => ref.current?.showModal(), [])
  return (
    <dialog ref={ref} aria-label={title} onClose={close}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton label="Close this dialog" icon={X} onClick={close} />
      </div>
      {children}
    </dialog>
  )
}

const selectionKeys = () => [
  ["Start a comment", "any letter"],
  ...[...offered(SELECTION_COMMANDS), ...labelCommands().filter(({ keys }) => keys.length > 0)].map(
    ({ label, keys }) => [label, keys[0]]
  ),
  ...kind.selectionKeys,
  ["Save the comment", `${MODIFIER}+Enter`]
]

const Commands = ({ title, commands }: { readonly title: string; readonly commands: ReadonlyArray<Command> }) => (
  <section>
    <h3>{title}</h3>
    {offered(commands).map(({ label, keys, run }) => (
      <button
        key={label}
        type="button"
        class="plain"
        onClick={() => {
          close()
          run()
        }}
      >
        {label} <kbd>{keys[0]}</kbd>
      </button>
    ))}
  </section>
)

const Keys = () => (
  <div class="keys">
    {kind.commandsTitle && <Commands title={kind.commandsTitle} commands={kind.commands} />}
    <Commands title="Anywhere" commands={kind.commandsTitle ? PAGE_COMMANDS : allCommands()} />
    <section>
      <h3>With a selection</h3>
      {selectionKeys().map(([label, key]) => (
        <p key={label}>
          {label} <kbd>{key}</kbd>
        </p>
      ))}
    </section>
  </div>
)

export const Dialogs = () => {
  const current = dialog.value
  if (!current) return null
  if (current.kind === "image")
    return (
      <Modal title="Attached image">
        <Attached noteKey={current.key} name={current.name} close={close} />
      </Modal>
    )
  if (current.kind === "blocking")
    return (
      <Modal title={`${blockingThreads.value.length > 1 ? "Blocking threads are" : "A blocking thread is"} still open`}>
        <BlockingQuestion decision={current.decision} close={close} />
      </Modal>
    )
  if (current.kind === "files")
    return (
      <Modal title="Open a file">
        <Finder label="File name" Choices={FileChoices} close={close} />
      </Modal>
    )
  if (current.kind === "own")
    return (
      <Modal title={current.title}>
        <current.Body close={close} />
      </Modal>
    )
  if (current.kind === "occurrences")
    return (
      <Modal title="Occurrences">
        <Finder label="Identifier" initial={current.word} Choices={OccurrenceChoices} close={close} />
      </Modal>
    )
  return current.kind === "keys" ? (
    <Modal title="Keyboard shortcuts">
      <Keys />
    </Modal>
  ) : (
    <Modal title="Copy this text">
      <textarea
        readOnly
        rows={14}
        aria-label="Text to copy"
        value={current.text}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
    </Modal>
  )
}
