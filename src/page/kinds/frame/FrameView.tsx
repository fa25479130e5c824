import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks"
import { visibleText } from "../../../domain/review/visibleText.ts"
import type { Shown } from "../../state/documents.ts"
import { showsMargin } from "../../state/layout.ts"
import { selected } from "../../state/stage.ts"
import { chordOf } from "../../ui/keyboard.ts"
import { listen } from "../../ui/listen.ts"
import { FrameBar } from "./FrameBar.tsx"
import { FrameNotes } from "./FrameNotes.tsx"
import { followFocusInto } from "./focus.ts"
import { frameLoader } from "./loader.ts"
import { frameSession } from "./session.ts"
import "./frame.css"

const FILE_SANDBOX = "allow-scripts allow-forms allow-modals"
// An app is on an origin of its own, so it may keep it, and with it its storage and cookies.
const APP_SANDBOX = `${FILE_SANDBOX} allow-same-origin allow-popups allow-downloads`

const Framed = ({ shown }: { readonly shown: Shown }) => {
  const ref = useRef<HTMLElement>(null)
  const loader = useMemo(() => frameLoader(shown), [])
  const session = useMemo(() => frameSession(shown, loader), [])
  const load = loader.load.value

  useLayoutEffect(() => session.attach(ref.current as HTMLElement), [])
  useLayoutEffect(loader.start, [])
  useEffect(() => followFocusInto(() => ref.current?.querySelector("iframe") ?? undefined), [])

  // The selection is in the frame and the focus is here, so the browser would copy nothing.
  const copy = (event: ClipboardEvent): void => {
    const anchor = document.activeElement === ref.current ? selected.peek()?.anchor : undefined
    if (!anchor) return
    event.clipboardData?.setData("text/plain", visibleText(anchor) ?? "")
    event.preventDefault()
  }
  useEffect(() => listen(document, ["copy"], copy), [])

  const onKeyDown = (event: KeyboardEvent): void => {
    const chord = chordOf(event)
    if (chord === "Escape") session.isPicking.value = false
    if (!/^(Shift\+)?Arrow|^Page/.test(chord)) return
    event.preventDefault()
    session.order({ type: "move", chord })
  }

  return (
    <div class="framing">
      <FrameBar shown={shown} session={session} loader={loader} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: selecting by keyboard starts here */}
      <article ref={ref} tabIndex={0} aria-label="Document" onKeyDown={onKeyDown}>
        {load && (
          // A new element for each load, so that an equal address loads again and the tab's history gains nothing.
          <iframe
            key={load}
            title="The page under review"
            sandbox={shown.onDisk ? FILE_SANDBOX : APP_SANDBOX}
            referrerpolicy="no-referrer"
            src={load.url}
          />
        )}
      </article>
      {showsMargin.value && <FrameNotes session={session} route={loader.route.value} />}
    </div>
  )
}

/** An HTML file or a live app, running in a frame. */
export const FrameView = ({ document }: { readonly document: Shown }) => (
  <Framed key={document.path + document.hash} shown={document} />
)
