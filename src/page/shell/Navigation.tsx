import { kind } from "../state/kind.ts"
import { hasRoomForNavigation, toggleNavigation } from "../state/layout.ts"

export const Navigation = () => (
  <>
    {!hasRoomForNavigation.value && (
      <button type="button" class="scrim" aria-label="Hide the contents" onClick={toggleNavigation} />
    )}
    <nav aria-label="Contents">
      <kind.Navigation />
    </nav>
  </>
)
