import { X } from "lucide-preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { dismissToast, toast } from "../state/toasts.ts"
import { Button, IconButton } from "./Button.tsx"
import { liesOver } from "./liesOver.ts"
import { listen } from "./listen.ts"

const IN_USE = ".composer, .dock-cards, .dock-bar, .selection-bar, .side-panel textarea"

/** Moves a toast between the foot and the head of the window, so that it covers nothing that the person works in. */
const keepClear = (shown: HTMLElement): (() => void) => {
  let frame = 0
  const look = (): void => {
    if (!liesOver(shown, IN_USE)) return
    shown.toggleAttribute("data-high")
    if (liesOver(shown, IN_USE)) shown.toggleAttribute("data-high")
  }
  look()
  const stop = listen(window, ["focusin", "input", "click", "selectionchange", "scroll", "resize"], () => {
    cancelAnimationFrame(frame)
    frame = requestAnimationFrame(look)
  })
  return () => {
    cancelAnimationFrame(frame)
    stop()
    shown.removeAttribute("data-high")
  }
}

export const Toasts = () => {
  const ref = useRef<HTMLDivElement>(null)
  const current = toast.value
  useLayoutEffect(() => (ref.current ? keepClear(ref.current) : undefined), [current])
  return (
    <div class="toasts" aria-live="polite">
      {current && (
        <div ref={ref} class="toast" role={current.isError ? "alert" : "status"}>
          <span>{current.text}</span>
          {current.action && <Button label={current.action.label} class="plain" onClick={current.action.run} />}
          {current.isError && <IconButton label="Dismiss" icon={X} onClick={dismissToast} />}
        </div>
      )}
    </div>
  )
}
