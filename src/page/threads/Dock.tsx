import { ChevronDown, ChevronUp, MessageSquarePlus } from "lucide-preact"
import { Fragment, type RefObject } from "preact"
import { useEffect, useRef } from "preact/hooks"
import { isInProject } from "../../domain/review/threads.ts"
import { baseName } from "../../domain/text/baseName.ts"
import { oneLine, plural } from "../../domain/text/text.ts"
import { compose } from "../state/editing.ts"
import { kind } from "../state/kind.ts"
import { isDockOpen } from "../state/layout.ts"
import { activeKey, holdsOpenBox, isOpenForTyping, type Note, notes } from "../state/notes.ts"
import { view } from "../state/review.ts"
import { stageOf } from "../state/stage.ts"
import { Button } from "../ui/Button.tsx"
import { liesOver } from "../ui/liesOver.ts"
import { listen } from "../ui/listen.ts"
import { Card } from "./Card.tsx"
import { OwnEdits, OwnEditsButton } from "./OwnEdits.tsx"

const needsAttention = (note: Note): boolean =>
  holdsOpenBox(note) || note.key === activeKey.value || note.problem !== undefined

/** The buttons float over the page, so they hide while a box that is being written in lies under them. */
const useGivingWay = (ref: RefObject<HTMLElement | null>): void => {
  const look = (): void => {
    const bar = ref.current
    bar?.toggleAttribute("data-in-the-way", liesOver(bar, "main .composer"))
  }
  // The dock is drawn again with each letter, so this also follows a box that grows.
  useEffect(look)
  useEffect(() => listen(window, ["scroll", "resize", "focusin"], look), [])
}

/** The comments that have no place beside the text: general ones, those of a deleted file, and on a narrow screen all of them. */
export const Dock = () => {
  const barRef = useRef<HTMLDivElement>(null)
  useGivingWay(barRef)
  const here = notes.value.filter(
    (note) => !stageOf(note)?.holds(note) && (isInProject(note.anchor) || !kind.isElsewhere(note))
  )
  const visible = isDockOpen.value ? here : here.filter(needsAttention)
  const written = here.filter((note) => !isOpenForTyping(note))
  const isOpen = written.length > 0 && visible.length === here.length
  const Chevron = isOpen ? ChevronDown : ChevronUp
  const toggle = (): void => {
    isDockOpen.value = !isOpen
    activeKey.value = undefined
  }
  return (
    <aside class="dock" aria-label="Other comments">
      {visible.length > 0 && (
        <div class="dock-cards">
          {visible.map((note) => (
            <Fragment key={note.key}>
              <p class="whereabouts">
                {note.anchor && isInProject(note.anchor) ? oneLine(baseName(note.anchor.path)) : kind.whyDocked?.(note)}
              </p>
              <Card note={note} withQuote />
            </Fragment>
          ))}
        </div>
      )}
      <OwnEdits />
      <div ref={barRef} class="dock-bar">
        <OwnEditsButton />
        {written.length > 0 && (
          <Button label={plural(written.length, "comment")} icon={Chevron} aria-expanded={isOpen} onClick={toggle} />
        )}
        {!view.value.concluded && (
          <Button
            label="General comment"
            title="General comment"
            icon={MessageSquarePlus}
            onClick={() => compose("general", undefined)}
          />
        )}
      </div>
    </aside>
  )
}
