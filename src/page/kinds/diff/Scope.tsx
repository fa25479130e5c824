import { signal } from "@preact/signals"
import { useEffect, useRef } from "preact/hooks"
import type { DiffType, Scope } from "../../../domain/diff/model.ts"
import { usesBase } from "../../../domain/diff/refs.ts"
import { revisionsWord } from "../../../domain/diff/scope.ts"
import type { Result } from "../../../domain/protocol/pageCalls.ts"
import { forShell } from "../../../domain/text/text.ts"
import { call } from "../../state/call.ts"
import { copy } from "../../state/copying.ts"
import { lookAt } from "../../state/lookedAt.ts"
import { accept, view } from "../../state/review.ts"
import { complain } from "../../state/toasts.ts"
import { Banner } from "../../ui/Banner.tsx"
import { focusDiff } from "./position.ts"
import { comparison } from "./shownComparison.ts"

const TYPES: Record<DiffType, string> = {
  "since-base": "Everything since the base",
  uncommitted: "Uncommitted",
  staged: "Staged",
  unstaged: "Unstaged",
  "last-commit": "Last commit",
  branch: "Commits, against the base's tip",
  "merge-base": "Commits since the merge base",
  "local-vs-remote": "Not yet pushed",
  all: "All files"
}

export const scopeName = (scope: Scope): string =>
  revisionsWord(scope) ??
  `“${TYPES[scope.diffType]}”${scope.base && usesBase(scope.diffType) ? ` with the base ${scope.base}` : ""}`

const choices = signal<Result<"choices">>({ refs: [], dirtyWorktrees: [] })

/** What has been asked for and not yet answered. */
const asked = signal<Scope | undefined>(undefined)

/** With `isFinal`, the keys go back to the diff afterwards: in the list, `n` would choose another type. */
export const compare = async (scope: Scope, isFinal: boolean): Promise<void> => {
  const field = document.activeElement?.closest(".scope > *")
  const { revision } = view.peek()
  asked.value = scope
  await call("scope", scope).then((next) => {
    // If the push came before this answer, the field has been made anew, and nothing has the focus.
    if (isFinal && field && (document.activeElement === field || document.activeElement === document.body)) focusDiff()
    accept(next)
    lookAt({ from: revision, to: next.revision })
  }, complain)
  if (asked.peek() === scope) asked.value = undefined
}

/** Switches what is compared. Only a worktree has a choice, and a commit or a range that was named has none. */
export const ScopeControls = () => {
  const source = view.value.subject.diff
  const usesPointer = useRef(false)
  useEffect(() => {
    if (source?.type !== "git" || source.tip) return
    // These are only offers: a base can be typed without them.
    call("choices", {}).then(
      (next) => {
        choices.value = next
      },
      () => {}
    )
  }, [])
  if (source?.type !== "git" || source.tip) return null
  const { diffType, base } = asked.value ?? source
  const disabled = view.value.concluded
  return (
    <div class="scope">
      <select
        aria-label="Diff type"
        value={diffType}
        disabled={disabled}
        onPointerDown={() => {
          usesPointer.current = true
        }}
        onKeyDown={() => {
          usesPointer.current = false
        }}
        onChange={({ currentTarget }) =>
          compare({ diffType: currentTarget.value as DiffType, base }, usesPointer.current)
        }
      >
        {Object.entries(TYPES)
          .filter(([type]) => !choices.value.lacks?.includes(type))
          .map(([type, label]) => (
            <option key={type} value={type}>
              {label}
            </option>
          ))}
      </select>
      {usesBase(diffType) && (
        <input
          key={source.base}
          type="text"
          aria-label="Base"
          placeholder="Base: the trunk"
          list="bases"
          spellcheck={false}
          autocapitalize="off"
          defaultValue={source.base}
          disabled={disabled}
          onChange={({ currentTarget }) => compare({ diffType, base: currentTarget.value.trim() || undefined }, true)}
        />
      )}
      <datalist id="bases">
        {choices.value.refs.map((ref) => (
          <option key={ref} value={ref} />
        ))}
      </datalist>
      {asked.value && <progress aria-label="Comparing" />}
    </div>
  )
}

/** An agent often works in a linked worktree while the person's terminal is in the main one. */
export const OtherWorktrees = () => {
  const commands = choices.value.dirtyWorktrees.map((path) => `plannotator review ${forShell(path)}`)
  return commands.length === 0 ? null : (
    <details class="worktrees" open={comparison.value.files.length === 0}>
      <summary>
        {commands.length === 1 ? "Another worktree has" : `${commands.length} other worktrees have`} uncommitted changes
      </summary>
      {commands.map((command) => (
        <Banner key={command} tone="info">
          <code>{command}</code>
          <button type="button" onClick={() => copy(command)}>
            Copy command
          </button>
        </Banner>
      ))}
    </details>
  )
}
