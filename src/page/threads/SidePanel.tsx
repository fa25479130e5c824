import { X } from "lucide-preact"
import type { ComponentChildren } from "preact"
import { closeSidePanel } from "../state/layout.ts"
import { moving } from "../state/moving.ts"
import { selected, stage } from "../state/stage.ts"
import { IconButton } from "../ui/Button.tsx"
import { isComposing } from "../ui/keyboard.ts"

export const leaveSidePanel = (): void => {
  closeSidePanel()
  // On a narrow screen the text is hidden, and takes no focus, until the panel has gone.
  requestAnimationFrame(() => stage.peek()?.focus())
}

const onKeyDown = (event: KeyboardEvent): void => {
  if (event.key !== "Escape" || event.defaultPrevented || isComposing(event)) return
  // Escape first ends a selection, or the moving of a comment.
  if (selected.peek() || moving.peek()) return
  event.preventDefault()
  leaveSidePanel()
}

interface Props {
  readonly name: string
  /** Its styles may set `--side` on it and on what it pushes aside, for another width. */
  readonly class: string
  readonly role?: "region"
  /** Stands between the name and the button that closes it. */
  readonly head?: ComponentChildren
  readonly children: ComponentChildren
}

/** The frame of whatever `sidePanel` names. It stands beside the text, and on a narrow screen over it. */
export const SidePanel = ({ name, class: own, role, head, children }: Props) => (
  <aside class={`side-panel ${own}`} role={role} aria-label={name} onKeyDown={onKeyDown}>
    <div class="side-head">
      <h2>{name}</h2>
      {head}
      <IconButton label={`Close ${name}`} icon={X} onClick={leaveSidePanel} />
    </div>
    {children}
  </aside>
)
