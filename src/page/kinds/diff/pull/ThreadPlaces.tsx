import type { Side } from "../../../../domain/diff/model.ts"
import { type Row, rowAt } from "../../../../domain/diff/rows.ts"
import type { ShownThread } from "../../../../domain/forge/conversation.ts"
import { joined, numeral, plural } from "../../../../domain/text/text.ts"
import { Banner } from "../../../ui/Banner.tsx"
import { Button } from "../../../ui/Button.tsx"
import type { DiffFile } from "../DiffFile.ts"
import { isRendered } from "../rendered/state.ts"
import { comparison } from "../shownComparison.ts"
import { loadThreads, pullThreads, threadsByPath, threadsProblem } from "./state.ts"
import { ThreadCard } from "./ThreadCard.tsx"

const threadsIn = (file: DiffFile): ReadonlyArray<ShownThread> => threadsByPath.value.get(file.change.path) ?? []

/** A thread's lines are those of the whole request. Another comparison has them only where it shows the same text. */
const spotOf = (file: DiffFile, { anchor, lines }: ShownThread) =>
  lines && anchor?.type === "text" && file.sides.value?.[lines.side].hash === anchor.hash
    ? { side: lines.side, line: lines.last }
    : undefined

const Cards = (props: {
  readonly threads: ReadonlyArray<ShownThread>
  readonly side?: Side
  readonly areAside?: boolean
}) =>
  props.threads.length === 0 ? null : (
    <div class="cards" data-side={props.side}>
      {props.threads.map((thread) => (
        <ThreadCard key={thread.id} thread={thread} isAtLines={props.side !== undefined} isAside={props.areAside} />
      ))}
    </div>
  )

export const ThreadsAtRow = ({ file, row }: { readonly file: DiffFile; readonly row: Row }) => {
  const [old = [], added = []] = (["old", "new"] as const).map((side) =>
    threadsIn(file).filter((thread) => {
      const spot = spotOf(file, thread)
      return spot?.side === side && row[side]?.number === spot.line
    })
  )
  return old.length + added.length === 0 ? null : (
    <div class="threads">
      <Cards threads={old} side="old" />
      <Cards threads={added} side="new" />
    </div>
  )
}

/** Threads on the file as a whole, and those whose lines are not among its rows. */
export const ThreadsOfFile = ({ file }: { readonly file: DiffFile }) => {
  const isFolded = file.isFolded.value
  const isComing = file.awaitsSides.value && !isFolded && !file.change.stub && !file.problem.value
  const threads = threadsIn(file).filter((thread) => {
    const spot = spotOf(file, thread)
    return spot ? isFolded || isRendered(file) || rowAt(file.rows.value, spot) < 0 : !(isComing && thread.lines)
  })
  if (isFolded) return <p class="course">{plural(threads.length, "thread")} on the pull request</p>
  return threads.length === 0 ? null : (
    <div class="threads">
      <Cards threads={threads} areAside={comparison.value.listed.run !== undefined} />
    </div>
  )
}

/** What was said on the request as a whole, or on a file that is not on the screen. */
export const Conversation = () => {
  const all = pullThreads.value
  const rest = all.filter(({ anchor }) => !anchor || !comparison.value.byPath.has(anchor.path))
  const open = all.filter(({ state }) => state === "open").length
  const counts = joined(", ", [
    open > 0 && `${numeral(open)} open`,
    rest.length > 0 && all.length > rest.length && `${numeral(all.length - rest.length)} in the files`
  ])
  const title = joined(" ", [plural(all.length, "thread"), "on the pull request", counts && `(${counts})`])
  return (
    <>
      {threadsProblem.value && (
        <Banner tone="warning">
          The request's threads could not be read. {threadsProblem.value}
          <Button label="Read them again" onClick={loadThreads} />
        </Banner>
      )}
      {rest.length > 0 ? (
        <details class="pull-conversation">
          <summary>{title}</summary>
          <Cards threads={rest} />
        </details>
      ) : (
        all.length > 0 && <div class="pull-conversation">{title}</div>
      )}
    </>
  )
}
