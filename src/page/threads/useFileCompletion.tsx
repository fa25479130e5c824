import { useSignal } from "@preact/signals"
import type { RefObject } from "preact"
import { useId, useMemo } from "preact/hooks"
import { bestPaths } from "../../domain/project/fuzzy.ts"
import { fileMention, lettersAfterAt } from "../../domain/review/mentions.ts"
import { kind } from "../state/kind.ts"
import { currentListing } from "../state/projectListing.ts"
import { into } from "../state/signals.ts"
import { complain } from "../state/toasts.ts"

const MOST_OFFERED = 6

const lettersIn = (box: HTMLTextAreaElement | null): string | undefined =>
  box && box.selectionStart === box.selectionEnd ? lettersAfterAt(box.value.slice(0, box.selectionEnd)) : undefined

/** Scattered letters do not count, or Enter after `@param` would turn it into some file's name. */
const pathsWith = (paths: ReadonlyArray<string>, letters: string): ReadonlyArray<string> => {
  const lowered = letters.toLowerCase()
  return bestPaths(
    paths.filter((path) => path.toLowerCase().includes(lowered)),
    letters,
    MOST_OFFERED
  )
}

/** Offers the project's files, or else the review's, while a word that starts with `@` is typed in the box. */
export const useFileCompletion = (ref: RefObject<HTMLTextAreaElement | null>) => {
  const id = useId()
  const files = useSignal<ReadonlyArray<string>>([])
  const letters = useSignal<string | undefined>(undefined)
  const steps = useSignal(0)
  const offered = useMemo(
    () => (letters.value === undefined ? [] : pathsWith(files.value, letters.value)),
    [files.value, letters.value]
  )
  const current = offered.at(steps.value % offered.length)

  const close = (): void => {
    letters.value = undefined
  }

  const onInput = (): void => {
    const typed = lettersIn(ref.current)
    if (typed !== undefined && letters.peek() === undefined)
      currentListing()
        .then((listing) => listing?.files ?? kind.paths())
        .then(into(files), complain)
    letters.value = typed
    steps.value = 0
  }

  const choose = (path: string): void => {
    const [box, typed] = [ref.current, lettersIn(ref.current)]
    if (box && typed !== undefined) {
      box.selectionStart = box.selectionEnd - `@${typed}`.length
      // Unlike setting the value, this keeps the box's own undo.
      document.execCommand("insertText", false, fileMention(path))
    }
    close()
  }

  /** Says whether the list took the key. */
  const onKey = ({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean => {
    if (lettersIn(ref.current) !== letters.peek()) close()
    if (!current || letters.peek() === undefined || ctrlKey || metaKey || shiftKey) return false
    if (key === "ArrowDown") steps.value++
    else if (key === "ArrowUp") steps.value--
    else if (key === "Enter" || key === "Tab") choose(current)
    else if (key === "Escape") close()
    else return false
    return true
  }

  const list = current && (
    <div id={id} class="completions" role="listbox" aria-label="Files">
      {offered.map((path, at) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the box takes the arrow keys and Enter
        <div
          key={path}
          id={`${id}-${at}`}
          role="option"
          tabIndex={-1}
          aria-selected={path === current}
          onClick={() => choose(path)}
        >
          {path}
        </div>
      ))}
    </div>
  )
  const boxProps = {
    onBlur: close,
    onClick: close,
    "aria-controls": current && id,
    "aria-activedescendant": current && `${id}-${offered.indexOf(current)}`
  }
  // If a press took the focus, the list would close and the button would move away from under the pointer.
  const onMouseDown = (event: MouseEvent): void => {
    if (current && event.target !== ref.current) event.preventDefault()
  }
  return { list, boxProps, onMouseDown, onInput, onKey }
}
