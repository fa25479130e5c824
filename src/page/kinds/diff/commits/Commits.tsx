import { useComputed, useSignal } from "@preact/signals"
import { ChevronDown, ChevronLeft, ChevronRight, MessageSquarePlus } from "lucide-preact"
import type { ComponentChildren } from "preact"
import { shortId, subjectOf, UNCOMMITTED } from "../../../../domain/diff/commits.ts"
import { DESCRIPTION, messagePath } from "../../../../domain/diff/messages.ts"
import type { Commit } from "../../../../domain/diff/model.ts"
import { joined, numeral, oneLine, plural } from "../../../../domain/text/text.ts"
import { compose } from "../../../state/editing.ts"
import { commentCounts } from "../../../state/notes.ts"
import { view } from "../../../state/review.ts"
import { Button, IconButton } from "../../../ui/Button.tsx"
import { CommentCount } from "../../../ui/Counts.tsx"
import type { DiffFile } from "../DiffFile.ts"
import { FileBody } from "../FileSection.tsx"
import { notesByPath } from "../pins.ts"
import { focusDiff } from "../position.ts"
import { comparison } from "../shownComparison.ts"
import { canStep, chosen, extendTo, isStepping, showStep, stepBeside, steps } from "./state.ts"
import "./commits.css"

/** A longer list starts with only this many, so that the diff stays near the top. */
const SHORT_LIST = 8

const choose = (step: string, { shiftKey, detail }: MouseEvent): void => {
  // The second half of a double click would undo the first.
  if (detail > 1) return
  if (shiftKey) extendTo(step)
  else showStep(chosen.peek().join() === step ? undefined : step)
}

/** A row's label, which is a button where its commit can be shown alone. */
const Label = ({ step, children }: { readonly step?: string | undefined; readonly children: ComponentChildren }) =>
  step && canStep.value ? (
    <button
      type="button"
      class="label"
      aria-pressed={chosen.value.includes(step)}
      title="Show only this. Shift-click for a run"
      onClick={(event) => choose(step, event)}
    >
      {children}
    </button>
  ) : (
    <span class="label">{children}</span>
  )

/** A message or the description. Unfolded, its lines take comments as a file's do. */
const Message = ({ file, commit }: { readonly file: DiffFile; readonly commit?: Commit }) => {
  const { path } = file.change
  const isFolded = file.isFolded.value
  const count = useComputed(() => commentCounts.value.get(path)).value
  const comment = (): void => {
    file.fold.value = false
    compose("comment", { type: "file", path })
  }
  return (
    <li data-chosen={chosen.value.includes(commit?.id ?? "") || undefined}>
      <div class="commit">
        <IconButton
          label={`${isFolded ? "Unfold" : "Fold"} the ${commit ? `message of ${shortId(commit.id)}` : "description"}`}
          icon={isFolded ? ChevronRight : ChevronDown}
          aria-expanded={!isFolded}
          onClick={() => {
            file.fold.value = !isFolded
          }}
        />
        <Label step={commit?.id}>
          {commit && <code>{shortId(commit.id)}</code>}
          <bdi class="headline">{commit ? subjectOf(commit) || "(no message)" : "Description"}</bdi>
          {commit && isFolded && (
            <bdi class="gist">{oneLine(commit.message.replace(/^.*/, "").replace(/\s+/g, " "))}</bdi>
          )}
        </Label>
        <CommentCount count={count} />
        {commit?.author && <bdi class="author">{oneLine(commit.author)}</bdi>}
        {!view.value.concluded && (
          <IconButton
            label={commit ? `Comment on the message of ${shortId(commit.id)}` : "Comment on the description"}
            icon={MessageSquarePlus}
            onClick={comment}
          />
        )}
      </div>
      {(!isFolded || notesByPath.value.has(path)) && (
        <div key={file.key} class="file" data-path={path}>
          <FileBody file={file} />
        </div>
      )}
    </li>
  )
}

/** The review's description and commits, and the uncommitted rest. */
export const Commits = () => {
  const showsAll = useSignal(false)
  const { listed, byPath } = comparison.value
  const { commits = [], hasUncommitted } = listed
  const description = listed.description && byPath.get(DESCRIPTION)
  if (commits.length === 0 && !description) return null
  const shown = commits.filter(
    (commit, at) =>
      showsAll.value ||
      commits.length <= SHORT_LIST + 1 ||
      (chosen.value.length > 0 ? chosen.value.includes(commit.id) : at < SHORT_LIST) ||
      notesByPath.value.has(messagePath(commit))
  )
  return (
    <ol class="commits" aria-label="Commits">
      {description && <Message file={description} />}
      {shown.map((commit) => (
        <Message key={commit.id} file={byPath.get(messagePath(commit)) as DiffFile} commit={commit} />
      ))}
      {shown.length < commits.length && (
        <li class="commit plain">
          <Button
            label={`List all ${plural(commits.length, "commit")}`}
            class="label"
            onClick={() => {
              focusDiff()
              showsAll.value = true
            }}
          />
        </li>
      )}
      {hasUncommitted && (
        <li class="commit plain" data-chosen={chosen.value.includes(UNCOMMITTED) || undefined}>
          <Label step={UNCOMMITTED}>Uncommitted changes</Label>
        </li>
      )}
    </ol>
  )
}

/** Stays in the toolbar while only some commits are in view. */
export const Stepper = () => {
  const places = new Set([chosen.value[0], chosen.value.at(-1)].map((step) => steps.value.indexOf(step ?? "") + 1))
  if (chosen.value.length === 0 || !canStep.value) return null
  return (
    <div class="commit-stepper" aria-busy={isStepping.value}>
      <IconButton label="Previous commit" icon={ChevronLeft} onClick={() => showStep(stepBeside(-1))} />
      <span role="status">{joined(" of ", [[...places].map(numeral).join("–"), numeral(steps.value.length)])}</span>
      <IconButton label="Next commit" icon={ChevronRight} onClick={() => showStep(stepBeside(1))} />
      <Button label="All commits" title="Show the whole diff (=)" onClick={() => showStep(undefined)} />
    </div>
  )
}
