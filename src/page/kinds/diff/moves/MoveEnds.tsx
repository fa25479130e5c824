import type { Side } from "../../../../domain/diff/model.ts"
import type { Move } from "../../../../domain/diff/moves.ts"
import type { Row } from "../../../../domain/diff/rows.ts"
import { oneLine } from "../../../../domain/text/text.ts"
import { say } from "../../../state/toasts.ts"
import { Button } from "../../../ui/Button.tsx"
import type { DiffFile } from "../DiffFile.ts"
import { cursor, focusDiff, goTo } from "../position.ts"
import { setRendered } from "../rendered/state.ts"
import { comparison } from "../shownComparison.ts"

const opposite = (side: Side): Side => (side === "old" ? "new" : "old")

const goToEnd = async (move: Move, side: Side, line = move[side].first): Promise<void> => {
  const file = comparison.peek().byPath.get(move[side].path)
  if (!file) return
  await file.prepare()
  setRendered(file, false)
  cursor.value = { file, spot: { side, line } }
  focusDiff()
  goTo(cursor.value)
}

/** From the cursor's line to the same line at the other end. */
export const crossMove = (): void => {
  const { file, spot } = cursor.peek() ?? {}
  // In two columns the cursor stands on a row, of which either line may have moved.
  const row = spot && file?.rows.peek().find((one) => one[spot.side]?.number === spot.line)
  for (const side of spot ? [spot.side, opposite(spot.side)] : []) {
    const found = file?.moved.peek()?.[side].get(row?.[side]?.number ?? 0)
    if (found) return void goToEnd(found.move, opposite(side), found.line?.[opposite(side)])
  }
  say({ text: "The cursor is not on a moved line." })
}

const labelOf = (move: Move, side: Side): string => {
  const { path, first } = move[opposite(side)]
  const place = move.old.path === move.new.path ? `line ${first}` : `${oneLine(path)}:${first}`
  return `Moved ${side === "old" ? "to" : "from"} ${place}${move.isReindented ? ", re-indented" : ""}`
}

/** Stands above a row at which moved blocks start, and leads to their other ends. */
export const MoveEnds = ({ file, row }: { readonly file: DiffFile; readonly row: Row }) => {
  const ends = (["old", "new"] as const).flatMap((side) => {
    const number = row[side]?.number ?? 0
    const move = file.moved.value?.[side].get(number)?.move
    return move?.[side].first === number ? { side, move } : []
  })
  return ends.length === 0 ? null : (
    <div class="move-ends">
      {ends.map(({ side, move }) => (
        <Button key={side} label={labelOf(move, side)} class={side} onClick={() => goToEnd(move, opposite(side))} />
      ))}
    </div>
  )
}
