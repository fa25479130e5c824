import { useSignal, useSignalEffect } from "@preact/signals"
import { type LucideIcon, Tag } from "lucide-preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { headerHeight } from "../rendering/scrolling.ts"
import { type Command, offered } from "../state/commands.ts"
import { view } from "../state/review.ts"
import { toggle } from "../state/signals.ts"
import { type Selected, selected } from "../state/stage.ts"
import { Button } from "../ui/Button.tsx"
import { labelCommands, moveCommand, SELECTION_COMMANDS } from "./selectionCommands.ts"

const EDGE = 8
/** A few lines of text, and the selection's handles. */
const ROOM_TO_EXTEND = 96
const hasTouch = (): boolean => matchMedia("(pointer: coarse)").matches
const isPhone = (): boolean => matchMedia("(max-width: 640px)").matches

const within = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most))

const topFor = (box: Selected["box"], height: number, ceiling: number): number => {
  // The bar is as wide as a phone, so beside the selection it would cover the line that is tapped next.
  if (isPhone()) {
    const floor = document.querySelector(".verdict")?.getBoundingClientRect().top ?? innerHeight
    const bottom = floor - height - EDGE
    return box.bottom + ROOM_TO_EXTEND > bottom && box.top > ceiling + height ? ceiling : bottom
  }
  // On a touch screen the system's own menu takes the place above, and its handles hang below.
  if (hasTouch()) return box.bottom + 4 * EDGE
  const above = box.top - height - EDGE
  return above < ceiling ? box.bottom + EDGE : above
}

const buttonFor = ({ label, icon, keys, run }: Command & { readonly icon?: LucideIcon }) => (
  <Button key={label} label={label} icon={icon} title={keys[0] ? `${label} (${keys[0]})` : label} onClick={run} />
)

/** What can be done with a selection, floating beside it. */
export const SelectionBar = () => {
  const ref = useRef<HTMLDivElement>(null)
  const box = selected.value?.box
  const move = moveCommand()
  const showsLabels = useSignal(false)
  useSignalEffect(() => {
    if (!selected.value) showsLabels.value = false
  })

  useLayoutEffect(() => {
    const bar = ref.current
    if (!bar || !box) return
    const ceiling = headerHeight() + EDGE
    // The buttons' own row decides the side, so that it does not change when the labels unfold.
    const labelsHeight = bar.querySelector<HTMLElement>(".labels")?.offsetHeight ?? 0
    const rowTop = topFor(box, bar.offsetHeight - labelsHeight, ceiling)
    // They unfold away from the text or the window's edge, so that none comes up under the pointer.
    const unfoldsUp = (isPhone() || rowTop < box.top) && rowTop - labelsHeight >= ceiling
    const top = unfoldsUp ? rowTop - labelsHeight : rowTop
    bar.style.flexWrap = unfoldsUp ? "wrap-reverse" : "wrap"
    bar.style.top = `${within(top, ceiling, innerHeight - bar.offsetHeight - EDGE)}px`
    bar.style.left = `${within(box.left + (box.width - bar.offsetWidth) / 2, EDGE, innerWidth - bar.offsetWidth - EDGE)}px`
  })

  if (!box || view.value.concluded) return null
  return (
    // Pressing a button must not take the selection away.
    <div
      ref={ref}
      class="selection-bar"
      role="toolbar"
      aria-label="Selection"
      onMouseDown={(event) => event.preventDefault()}
    >
      {(move ? [move] : offered(SELECTION_COMMANDS)).map(buttonFor)}
      {!move && labelCommands().length > 0 && (
        <Button label="Label" icon={Tag} aria-expanded={showsLabels.value} onClick={() => toggle(showsLabels)} />
      )}
      {showsLabels.value && <div class="labels">{labelCommands().map(buttonFor)}</div>}
    </div>
  )
}
