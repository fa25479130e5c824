import { useLayoutEffect, useRef } from "preact/hooks"
import { showsMargin } from "../../state/layout.ts"
import { holdsOpenBox, type Note, notes } from "../../state/notes.ts"
import { stage } from "../../state/stage.ts"
import { Banner } from "../../ui/Banner.tsx"
import { Button } from "../../ui/Button.tsx"
import { startPicking } from "./commands.ts"
import type { DiffFile } from "./DiffFile.ts"
import { FileList } from "./FileList.tsx"
import { hiddenFiles, shownFiles } from "./filter.ts"
import { followScrolling, hasBookmark } from "./following.ts"
import { watchPace } from "./pace.ts"
import { pathOnScreen } from "./pins.ts"
import { cursor, focusDiff, goTo } from "./position.ts"
import { isOnRenderedText } from "./rendered/state.ts"
import { Summary } from "./Summary.tsx"
import { watchPicking } from "./selecting.ts"
import { comparison, isResuming, problem, showLatest } from "./shownComparison.ts"
import { Toolbar } from "./Toolbar.tsx"

const fileWith = ({ anchor }: Note): DiffFile | undefined => anchor && comparison.value.byPath.get(pathOnScreen(anchor))

/** With no margin beside a rendered text, its cards go to the dock, as a document's do. */
const lacksRoom = (note: Note): boolean => {
  const file = fileWith(note)
  return file !== undefined && !showsMargin.value && isOnRenderedText(file, note.key)
}

const scrollToNote = async (note: Note): Promise<void> => {
  const file = fileWith(note)
  if (!file) return
  if (note.anchor?.type === "text") await Promise.allSettled([file.prepare(), file.loadSides()])
  const pin = file.pins.peek().find(({ key }) => key === note.key)
  const position = { file, spot: pin && { side: pin.side, line: pin.last } }
  cursor.value = position
  if (lacksRoom(note)) return goTo(position)
  goTo(position, { find: () => document.querySelector(`.card[data-key="${note.key}"]`), margin: 120 })
}

/** A code review: every changed file, one below the other, with the comments under their lines. */
export const DiffView = () => {
  const ref = useRef<HTMLElement>(null)

  useLayoutEffect(() => {
    const lifetime = new AbortController()
    watchPicking(ref.current as HTMLElement, lifetime.signal)
    watchPace(lifetime.signal)
    followScrolling(ref.current as HTMLElement, lifetime.signal)
    stage.value = {
      headings: [],
      holds: (note) => fileWith(note) !== undefined && !lacksRoom(note),
      scrollToNote,
      startSelecting: startPicking,
      focus: focusDiff
    }
    const unfinished = notes.peek().find((note) => holdsOpenBox(note) && fileWith(note))
    if (unfinished && !hasBookmark()) void scrollToNote(unfinished)
    return () => {
      lifetime.abort()
      stage.value = undefined
    }
  }, [])

  return (
    <div class="diff">
      <Toolbar />
      {problem.value && (
        <Banner tone="danger">
          These changes could not be loaded. {problem.value}
          <Button label="Try again" onClick={showLatest} />
        </Banner>
      )}
      <article ref={ref} tabIndex={-1} aria-label="Changes">
        {!isResuming.value && <Summary />}
        {!isResuming.value && comparison.value.files.length === 0 && (
          <p class="placeholder">
            {comparison.value.pair
              ? "The full diff still has everything under review."
              : "There are no changes to show."}
          </p>
        )}
        {hiddenFiles.value.size > 0 && shownFiles.value.length === 0 && (
          <p class="placeholder">No changed file matches the filter.</p>
        )}
        {!isResuming.value && <FileList />}
      </article>
    </div>
  )
}
