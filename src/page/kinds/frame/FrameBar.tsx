import { Globe, MousePointerClick, RotateCw } from "lucide-preact"
import { plural } from "../../../domain/text/text.ts"
import type { Shown } from "../../state/documents.ts"
import { view } from "../../state/review.ts"
import { say } from "../../state/toasts.ts"
import { Button, IconButton } from "../../ui/Button.tsx"
import { SourceSwitch } from "../../ui/SourceSwitch.tsx"
import type { FrameLoader } from "./loader.ts"
import { NotShown } from "./NotShown.tsx"
import type { FrameSession } from "./session.ts"

interface Props {
  readonly shown: Shown
  readonly session: FrameSession
  readonly loader: FrameLoader
}

export const FrameBar = ({ shown, session, loader }: Props) => {
  const { isPicking, hasBlocked, failed, togglePicking } = session
  const status = loader.route.value ?? (session.isLoading.value && "Loading…")
  const explain = (): void =>
    say({ text: `Missing, or not among the files that a page may load: ${failed.value.join(", ")}`, isError: true })
  return (
    <div class="frame-bar">
      {!view.value.concluded && (
        <button type="button" aria-pressed={isPicking.value} title="Pick an element (i)" onClick={togglePicking}>
          <MousePointerClick />
          Pick an element
        </button>
      )}
      <span class="frame-status truncated" role="status">
        {isPicking.value ? "Click an element, or use the arrow keys. Escape stops." : status}
      </span>
      {failed.value.length > 0 && (
        <Button label={`${plural(failed.value.length, "file")} not loaded`} class="warning" onClick={explain} />
      )}
      {hasBlocked.value && !loader.allowsRemote.value && (
        <button type="button" title="This page asks for files from the web" onClick={loader.allowRemote}>
          <Globe />
          Load remote content
        </button>
      )}
      {shown.onDisk && <NotShown shown={shown} hidden={session.hidden.value} />}
      {shown.onDisk && <SourceSwitch class="plain" />}
      <IconButton label="Reload the page" icon={RotateCw} onClick={loader.reload} />
    </div>
  )
}
