import { Fragment } from "preact"
import { useMemo } from "preact/hooks"
import type { Side } from "../../../domain/diff/model.ts"
import type { Block, Row } from "../../../domain/diff/rows.ts"
import { isOpenForTyping } from "../../state/notes.ts"
import { Card } from "../../threads/Card.tsx"
import { Cell, type Marked } from "./Cell.tsx"
import type { DiffFile } from "./DiffFile.ts"
import { GapRow } from "./GapRow.tsx"
import { MoveEnds } from "./moves/MoveEnds.tsx"
import { Near } from "./Near.tsx"
import { isFlying } from "./pace.ts"
import { pick } from "./picking.ts"
import { notesByPath, type Pin } from "./pins.ts"
import { cursor, destination } from "./position.ts"
import { hasPullThreads, PullThreadsAt } from "./pull/slots.tsx"
import { pattern } from "./query.ts"
import { currentMatch } from "./search.ts"

export const ROW_HEIGHT = 20
export const GAP_HEIGHT = 28
const EAGER_ROWS = 60
const SIDES: ReadonlyArray<Side> = ["old", "new"]

/** The comments that end on a row, each in the column of its side. */
const Threads = ({ file, pins }: { readonly file: DiffFile; readonly pins: ReadonlyArray<Pin> }) => (
  <div class="threads">
    {SIDES.filter((side) => pins.some((pin) => pin.side === side)).map((side) => (
      <div key={side} class="cards" data-side={side}>
        {notesByPath.value
          .get(file.change.path)
          ?.filter(({ key }) => pins.some((pin) => pin.key === key && pin.side === side))
          .map((note) => (
            <Card key={note.key} note={note} withQuote={note.kind === "replace" && !isOpenForTyping(note)} />
          ))}
      </div>
    ))}
  </div>
)

const keyOf = ({ gap, old, new: added }: Row): string =>
  gap ? `gap ${gap.newStart}` : `${old?.number} ${added?.number}`

interface BlockProps {
  readonly file: DiffFile
  readonly block: Block
  readonly mixesEndings: boolean
}

const BlockRows = ({ file, block, mixesEndings }: BlockProps) => {
  const own = <A extends { readonly file: DiffFile }>(value: A | undefined): A | undefined =>
    value?.file === file ? value : undefined
  const marked: Marked = {
    pick: own(pick.value),
    cursor: own(cursor.value)?.spot,
    pattern: pattern.value,
    match: own(currentMatch.value),
    moved: file.moved.value,
    mixesEndings
  }
  const pins = file.pins.value
  return (
    <>
      {block.rows.map((row, at) => {
        if (row.gap) return <GapRow key={keyOf(row)} file={file} gap={row.gap} />
        const sides: ReadonlyArray<Side> = file.isSplit.value ? SIDES : [row.new ? "new" : "old"]
        const ending = pins.filter(({ side, last }) => row[side]?.number === last)
        return (
          <Fragment key={keyOf(row)}>
            {marked.moved && <MoveEnds file={file} row={row} />}
            <div class="row" data-row={block.first + at}>
              {sides.map((side) => (
                <Cell key={side} file={file} row={row} side={side} marked={marked} />
              ))}
            </div>
            {hasPullThreads(file) && <PullThreadsAt file={file} row={row} />}
            {ending.length > 0 && <Threads file={file} pins={ending} />}
          </Fragment>
        )
      })}
    </>
  )
}

export const heightOfRows = (rows: ReadonlyArray<Row>): number =>
  rows.reduce((sum, { gap }) => sum + (gap ? GAP_HEIGHT : ROW_HEIGHT), 0)

export const endingsOf = (file: DiffFile): ReadonlySet<string> =>
  new Set(
    file.hunks.value.flatMap(({ pairs }) => pairs.flatMap((pair) => SIDES.flatMap((side) => pair[side]?.ending ?? [])))
  )

/** The width of the column of line numbers. */
const digitsIn = (rows: ReadonlyArray<Row>): number => {
  const last = rows.findLast(({ gap }) => !gap)
  return Math.max(3, String(Math.max(last?.old?.number ?? 0, last?.new?.number ?? 0)).length)
}

/** A file's lines, with the comments under them. */
export const Rows = ({ file }: { readonly file: DiffFile }) => {
  const mixesEndings = useMemo(() => endingsOf(file).has("lf"), [file.hunks.value])
  const { spot } = destination.value?.file === file ? destination.value : {}
  const isSplit = file.isSplit.value
  return (
    <div class={isSplit ? "lines-of-code split" : "lines-of-code"} style={{ "--digits": digitsIn(file.rows.value) }}>
      {file.blocks.value.map((block) => (
        <Near
          key={block.id}
          id={`rows ${block.id} ${block.rows.length} ${isSplit} ${file.key}`}
          estimate={() => heightOfRows(block.rows)}
          isEager={block.first < EAGER_ROWS && !isFlying()}
          isKept={spot !== undefined && block.rows.some((row) => row[spot.side]?.number === spot.line)}
        >
          <BlockRows file={file} block={block} mixesEndings={mixesEndings} />
        </Near>
      ))}
    </div>
  )
}
