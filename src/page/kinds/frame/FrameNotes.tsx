import { useSignalEffect } from "@preact/signals"
import { useRef } from "preact/hooks"
import { activeKey, type Note, notes } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { stage } from "../../state/stage.ts"
import { Card } from "../../threads/Card.tsx"
import type { FrameSession } from "./session.ts"

interface Props {
  readonly session: FrameSession
  readonly route: string | undefined
}

const whereabouts = ({ key, anchor }: Note, { session, route }: Props): string | undefined => {
  if (anchor?.type === "rendered" && anchor.route !== route) return `On ${anchor.route}`
  return session.missing.value.includes(key) ? "Not found on the page now" : undefined
}

/** The cards as a list. A page scrolls and moves in its own ways, so they cannot stand beside their text. */
export const FrameNotes = (props: Props) => {
  const ref = useRef<HTMLElement>(null)
  useSignalEffect(() => {
    const cards = [...(ref.current?.querySelectorAll<HTMLElement>(".card") ?? [])]
    const key = activeKey.value
    cards.find(({ dataset }) => dataset.key === key)?.scrollIntoView({ block: "nearest" })
  })
  return (
    <aside ref={ref} class="margin frame-notes" aria-label="Comments">
      {notes.value
        .filter((note) => stage.value?.holds(note))
        .map((note) => (
          <div key={note.key}>
            <p class="whereabouts">{whereabouts(note, props)}</p>
            <Card note={note} withQuote />
          </div>
        ))}
      {notes.value.length === 0 && !view.value.concluded && (
        <p class="hint">
          Select any text to comment on it. For a button, an image or a whole section, pick an element.
        </p>
      )}
    </aside>
  )
}
