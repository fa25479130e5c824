import { Contents } from "../kinds/document/Contents.tsx"
import { Files } from "../kinds/document/Files.tsx"
import { Messages } from "../kinds/document/Messages.tsx"
import { diffPage } from "../state/diffPage.ts"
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
      {diffPage.value ? <diffPage.value.ChangedFiles /> : <Files />}
      <Messages />
      <Contents />
    </nav>
  </>
)
