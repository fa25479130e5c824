import { kind } from "../state/kind.ts"
import { isDrawerOpen } from "../state/layout.ts"

export const Navigation = () => (
  <>
    {isDrawerOpen.value && (
      <button
        type="button"
        class="scrim"
        aria-label="Hide the contents"
        onClick={() => {
          isDrawerOpen.value = false
        }}
      />
    )}
    <nav aria-label="Contents">
      <kind.Navigation />
    </nav>
  </>
)
