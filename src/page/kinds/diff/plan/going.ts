import { effect } from "@preact/signals"
import { closeSidePanel, hasRoomForMargin } from "../../../state/layout.ts"
import { showFile } from "../commands.ts"
import { toggleRounds } from "../rounds.ts"
import { comparison } from "../shownComparison.ts"

/** On a narrow screen the panel lies over the diff. */
export const uncoverDiff = (): void => {
  if (!hasRoomForMargin.peek()) closeSidePanel()
}

/** The check is of the full diff, so a file may not be among the changes since the last look. */
export const goToFile = (path: string): void => {
  uncoverDiff()
  const before = comparison.peek()
  const show = (): void => {
    const file = comparison.peek().byPath.get(path)
    if (file) showFile(file)
  }
  if (before.byPath.has(path) || !before.pair) return void requestAnimationFrame(show)
  const stop = effect(() => {
    if (comparison.value === before) return
    stop()
    requestAnimationFrame(show)
  })
  toggleRounds()
}
