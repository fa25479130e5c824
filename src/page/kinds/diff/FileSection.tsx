import { useComputed } from "@preact/signals"
import { useEffect } from "preact/hooks"
import type { Course, ListedFile, Stub } from "../../../domain/diff/model.ts"
import { isPicture } from "../../../domain/diff/pictures.ts"
import { rowAt } from "../../../domain/diff/rows.ts"
import { isWithheld } from "../../../domain/diff/secretFiles.ts"
import { pause } from "../../state/pause.ts"
import { Card } from "../../threads/Card.tsx"
import { Button } from "../../ui/Button.tsx"
import { lazy } from "../../ui/lazy.tsx"
import type { DiffFile } from "./DiffFile.ts"
import { FileHead } from "./FileHead.tsx"
import { toggleWhitespace } from "./options.ts"
import { untilSlow } from "./pace.ts"
import { notesByPath } from "./pins.ts"
import { currentFile, focusDiff } from "./position.ts"
import { PullThreadsOf } from "./pull/slots.tsx"
import { GAP_HEIGHT, ROW_HEIGHT, Rows } from "./Rows.tsx"
import { isOnRenderedText, isRendered } from "./rendered/state.ts"

const ChangedPicture = lazy(async () => (await import("./ChangedPicture.tsx")).ChangedPicture)

const RenderedFile = lazy(async () => (await import("./rendered/RenderedFile.tsx")).RenderedFile)

const HEAD_HEIGHT = 42
const REMARK_HEIGHT = 56
const SPACING = 16

// A file that only flies past is not worth reading whole.
const LINGER_MILLIS = 150

/** Before its patch is here, a guess from its counts. */
const bodyHeightOf = ({ change, patch }: DiffFile): number => {
  const changed = change.additions + change.deletions
  if (changed === 0 || (change.stub && patch.peek() === undefined)) return REMARK_HEIGHT
  if (change.status === "added" || change.status === "deleted") return changed * ROW_HEIGHT
  const hunks = Math.ceil(Math.sqrt(changed) / 2)
  return (changed + 6 * hunks) * ROW_HEIGHT + (hunks + 1) * GAP_HEIGHT
}

export const estimateOf = (file: DiffFile): number =>
  HEAD_HEIGHT + SPACING + (file.isFolded.peek() ? 0 : bodyHeightOf(file))

const STUBS: Record<Stub["reason"], string> = {
  binary: "Binary file",
  large: "Large diff, not loaded",
  minified: "Minified file, not loaded",
  huge: "Too large to show",
  unavailable: "This file has changed, but its lines are unavailable"
}

const withheldText = ({ hidden, status }: ListedFile): string => {
  if (hidden) return "Git is told to overlook this file, so its change would not be committed. It may hold secrets."
  return status === "deleted"
    ? "This file may have held secrets."
    : "This file may hold secrets, and would be committed."
}

const COURSES: Partial<Record<Course, string>> = {
  rebased: "The base changed this file too. Those changes are left out.",
  mixed: "The base changed this file too. Its changes could not be told apart, so some of these may be its.",
  left: "This file has left the diff. It is shown as undone, but its change may have become part of the base.",
  full: "The two revisions of this file could not be compared, so this is its full diff."
}

const sizeOf = (bytes: number): string => {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10))
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["bytes", "KB", "MB", "GB"][power]}`
}

interface RemarkProps {
  readonly text: string
  readonly action?: string
  readonly run?: () => void
}

const Remark = ({ text, action, run }: RemarkProps) => {
  const press = (): void => {
    focusDiff()
    run?.()
  }
  return (
    <p class="remark">
      {text}
      {action && <Button label={action} onClick={press} />}
    </p>
  )
}

const Body = ({ file }: { readonly file: DiffFile }) => {
  const { stub, status } = file.change
  const patch = file.patch.value
  const problem = file.problem.value
  const load = (): void => void file.loadPatch()

  useEffect(() => {
    if (patch === undefined) return void file.prepare()
    // Colours can do without. Whatever needs the texts asks again, and reports a failure.
    const isNeeded = notesByPath.peek().has(file.change.path) || isRendered(file)
    let isShown = true
    const lingered = isNeeded ? pause(0) : pause(LINGER_MILLIS).then(untilSlow)
    lingered.then(() => (isShown ? file.loadSides() : undefined)).catch(() => {})
    return () => {
      isShown = false
    }
  }, [patch])

  if (problem) return <Remark text={problem} action="Try again" run={load} />
  if (patch === undefined && !stub) return <div class="far" style={{ height: `${bodyHeightOf(file)}px` }} />
  if (patch === undefined && isWithheld(file.change))
    return <Remark text={withheldText(file.change)} action="Show this file" run={load} />
  if (patch === undefined && stub) {
    const text = STUBS[stub.reason] + (stub.bytes === undefined ? "" : ` · ${sizeOf(stub.bytes)}`)
    const canLoad = stub.reason === "large" || stub.reason === "minified"
    return <Remark text={text} action={canLoad ? "Load the diff" : undefined} run={load} />
  }
  const sides = isRendered(file) ? file.sides.value : undefined
  if (sides) return <RenderedFile file={file} sides={sides} />
  return (
    <>
      {patch === "" && !file.isUnchanged && (
        <Remark text={status === "added" || status === "deleted" ? "Empty file" : "Its content has not changed"} />
      )}
      {patch !== "" && file.hunks.value.length === 0 && (
        <Remark text="Only whitespace has changed" action="Show whitespace changes" run={toggleWhitespace} />
      )}
      <Rows file={file} />
    </>
  )
}

/** Comments on the file as a whole, and those whose lines are not among its rows. */
const FileCards = ({ file }: { readonly file: DiffFile }) => {
  const placed = useComputed(() =>
    file.pins.value.flatMap(({ key, side, last }) => {
      const isPlaced = isRendered(file)
        ? isOnRenderedText(file, key)
        : rowAt(file.rows.value, { side, line: last }) >= 0
      return isPlaced ? key : []
    })
  ).value
  const isLoading = file.patch.value === undefined && !file.change.stub && !file.problem.value
  // A card that moved once the texts came would lose the focus.
  const awaitsText = file.awaitsSides.value && !file.isFolded.value && (isLoading || file.patch.value !== undefined)
  const notes = (notesByPath.value.get(file.change.path) ?? []).filter(({ key, anchor }) =>
    awaitsText && anchor?.type === "text"
      ? false
      : file.isFolded.value || isLoading
        ? !file.pins.value.some((pin) => pin.key === key)
        : !placed.includes(key)
  )
  return notes.length === 0 ? null : (
    <div class="threads">
      <div class="cards">
        {notes.map((note) => (
          <Card key={note.key} note={note} withQuote={note.anchor?.type === "text"} />
        ))}
      </div>
    </div>
  )
}

/** What is under a file's head. */
export const FileBody = ({ file }: { readonly file: DiffFile }) => (
  <>
    <FileCards file={file} />
    {!file.isFolded.value && <Body file={file} />}
  </>
)

export const FileSection = ({ file }: { readonly file: DiffFile }) => {
  const isCurrent = useComputed(() => currentFile.value === file).value
  const { course } = file.change
  const remark = course && COURSES[course]
  return (
    <div class="file" data-path={file.change.path} data-current={isCurrent || undefined}>
      <FileHead file={file} />
      {remark && (
        <p class="course" data-course={course}>
          {remark}
        </p>
      )}
      {!file.isFolded.value && isPicture(file.change) && <ChangedPicture file={file} />}
      <PullThreadsOf file={file} />
      <FileBody file={file} />
    </div>
  )
}
