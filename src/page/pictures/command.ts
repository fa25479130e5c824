import { headerHeight } from "../rendering/scrolling.ts"
import type { Command } from "../state/commands.ts"

const buttons = (): ReadonlyArray<HTMLElement> => [...document.querySelectorAll<HTMLElement>("main .draw-box")]

const heightInView = (button: HTMLElement): number => {
  const { top, bottom } = (button.parentElement ?? button).getBoundingClientRect()
  return Math.min(bottom, innerHeight) - Math.max(top, headerHeight())
}

/** It takes the picture that shows most, and of two side by side the later one. */
export const DRAW_BOX: Command = {
  label: "Draw a box on the picture in view",
  keys: ["b"],
  run: () =>
    buttons()
      .toSorted((a, b) => heightInView(a) - heightInView(b))
      .at(-1)
      ?.click(),
  isOffered: () => buttons().some((button) => heightInView(button) > 0)
}
