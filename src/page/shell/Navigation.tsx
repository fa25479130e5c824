import { kind } from "../state/kind.ts"
import { hasRoomForNavigation, toggleNavigation } from "../state/layout.ts"
import { stage } from "../state/stage.ts"

/** Whoever clicks an entry goes on reading, and PageDown would otherwise scroll the list. The keyboard stays in it. */
const handOnFocus = ({ detail, target }: MouseEvent): void => {
  if (detail > 0 && (target as Element).closest(".entries :is(a, button:not([aria-expanded]))")) stage.peek()?.focus()
}

export const Navigation = () => (
  <>
    {!hasRoomForNavigation.value && (
      <button type="button" class="scrim" aria-label="Hide the contents" onClick={toggleNavigation} />
    )}
    {/* biome-ignore lint/a11y/useKeyWithClickEvents: it only follows up a click on a link or a button inside */}
    <nav aria-label="Contents" onClick={handOnFocus}>
      <kind.Navigation />
    </nav>
  </>
)
