import { useComputed, useSignal } from "@preact/signals"
import { MessageSquarePlus, MessageSquareText } from "lucide-preact"
import type { ComponentChildren } from "preact"
import type { Entry, PlanCheck } from "../../../../domain/planCheck/model.ts"
import { remarkOnUnchanged, UNPLANNED_REMARK } from "../../../../domain/planCheck/remarks.ts"
import type { Comment } from "../../../../domain/review/comment.ts"
import { numeral, oneLine, plural } from "../../../../domain/text/text.ts"
import { focusNote, mark } from "../../../state/editing.ts"
import { kind } from "../../../state/kind.ts"
import { notes } from "../../../state/notes.ts"
import { view } from "../../../state/review.ts"
import { Button, IconButton } from "../../../ui/Button.tsx"
import { goToFile, uncoverDiff } from "./going.ts"
import { openPlan } from "./state.ts"

const FIRST_ENTRIES = 50

type Remark = Pick<Comment, "kind" | "anchor" | "body">

const onChanged = ({ path }: Entry): Remark => ({
  kind: "comment",
  anchor: { type: "file", path },
  body: UNPLANNED_REMARK
})

/** A file that is not in the diff has no place for a comment. */
const onUnchanged = (entry: Entry): Remark => ({ kind: "general", body: remarkOnUnchanged(entry) })

/** Saves the comment at once. After that it leads to the comment, so that a second click makes no second one. */
const CommentButton = ({ path, remark }: { readonly path: string; readonly remark: Remark }) => {
  const note = notes.value.find(
    ({ body, anchor }) => body.startsWith(remark.body) && anchor?.path === remark.anchor?.path
  )
  const isConcluded = useComputed(() => view.value.concluded).value
  if (!note) {
    const save = (): void => mark(remark.kind, remark.anchor, remark.body)
    return isConcluded ? null : (
      <IconButton label={`Comment on ${oneLine(path)}`} icon={MessageSquarePlus} onClick={save} />
    )
  }
  const show = (): void => {
    uncoverDiff()
    kind.reveal(note)
    focusNote(note.key)
  }
  return (
    <IconButton
      label={`Show the comment on ${oneLine(path)}`}
      class="commented"
      icon={MessageSquareText}
      onClick={show}
    />
  )
}

interface ListProps {
  readonly name: string
  readonly entries: ReadonlyArray<Entry>
  readonly isChanged: boolean
  readonly remarkOn?: (entry: Entry) => Remark
}

const Entries = ({ name, entries, isChanged, remarkOn }: ListProps) => {
  const showsAll = useSignal(false)
  const shown = showsAll.value ? entries : entries.slice(0, FIRST_ENTRIES)
  return (
    <>
      <ul class="plan-entries" aria-label={name}>
        {shown.map((entry) => {
          const { path, namings, remark } = entry
          const showStep = (index: number) => () => openPlan({ part: "step", entry, index })
          return (
            <li key={path}>
              <div>
                <Button label={oneLine(path)} class="path" onClick={isChanged ? () => goToFile(path) : showStep(0)} />
                {remark && <span class="plan-fact">{oneLine(remark)}</span>}
                {namings.map(({ start, step }, index) => (
                  <Button key={start} label={step} class="step" onClick={showStep(index)} />
                ))}
              </div>
              {remarkOn && <CommentButton path={path} remark={remarkOn(entry)} />}
            </li>
          )
        })}
      </ul>
      {shown.length < entries.length && (
        <Button
          label={`Show all ${numeral(entries.length)}`}
          onClick={() => {
            showsAll.value = true
          }}
        />
      )}
    </>
  )
}

const Finding = (props: ListProps) => (
  <>
    <h3>
      {props.name} <span class="tally">{props.entries.length === 0 ? "none" : numeral(props.entries.length)}</span>
    </h3>
    <Entries {...props} />
  </>
)

const Folded = ({ children, ...props }: Omit<ListProps, "isChanged"> & { readonly children: ComponentChildren }) =>
  props.entries.length === 0 ? null : (
    <details>
      <summary>{children}</summary>
      <Entries {...props} isChanged />
    </details>
  )

export const CheckLists = ({ check }: { readonly check: PlanCheck }) => {
  const { unplanned, unchanged, loose, planned, apart } = check
  const namesNothing = planned.length + loose.length + unchanged.length === 0
  return (
    <div class="plan-lists">
      <p class="plan-fact">
        {namesNothing && "This plan names no files. "}These are facts about file names. They do not say whether the code
        does what the plan says.
      </p>
      <Finding name="Changed but not in the plan" entries={unplanned} isChanged remarkOn={onChanged} />
      <Finding name="In the plan but not changed" entries={unchanged} isChanged={false} remarkOn={onUnchanged} />
      {loose.length > 0 && (
        <Finding name="Named only by a folder or a shared name" entries={loose} isChanged remarkOn={onChanged} />
      )}
      <Folded name="Named and changed" entries={planned}>
        {plural(planned.length, "file")} named and changed
      </Folded>
      <Folded name="Set apart" entries={apart} remarkOn={onChanged}>
        {plural(apart.length, "file")} set apart: {[...new Set(apart.map(({ remark }) => remark))].join(", ")}
      </Folded>
    </div>
  )
}
