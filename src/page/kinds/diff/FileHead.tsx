import { useComputed, useSignal } from "@preact/signals"
import {
  ChevronDown,
  ChevronRight,
  Copy,
  type LucideIcon,
  MessageSquarePlus,
  SquareArrowRight,
  SquareDot,
  SquareMinus,
  SquarePlus,
  UnfoldVertical
} from "lucide-preact"
import type { ChangedFile } from "../../../domain/diff/model.ts"
import { numeral, oneLine } from "../../../domain/text/text.ts"
import { copy } from "../../state/copying.ts"
import { commentCounts } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { IconButton } from "../../ui/Button.tsx"
import { CommentCount } from "../../ui/Counts.tsx"
import { commentOnFile, expandAll, setFolded, setViewed } from "./commands.ts"
import type { DiffFile } from "./DiffFile.ts"
import { PlanSteps, UnplannedBadge } from "./plan/PlanControls.tsx"
import { endingsOf } from "./Rows.tsx"
import { RenderedSwitch } from "./rendered/RenderedSwitch.tsx"
import { isRendered } from "./rendered/state.ts"

const ICONS: Record<ChangedFile["status"], LucideIcon> = {
  added: SquarePlus,
  deleted: SquareMinus,
  modified: SquareDot,
  renamed: SquareArrowRight,
  copied: SquareArrowRight
}

export const StatusIcon = ({ status }: Pick<ChangedFile, "status">) => {
  const Icon = ICONS[status]
  return <Icon class={`status-${status}`} role="img" aria-label={status} />
}

export const Counts = ({ additions, deletions }: Pick<ChangedFile, "additions" | "deletions">) => (
  <span class="line-counts">
    {additions > 0 && <span class="status-added">+{numeral(additions)}</span>}{" "}
    {deletions > 0 && <span class="status-deleted">−{numeral(deletions)}</span>}
  </span>
)

/** A whole file outside a repository has been compared with nothing. */
const isKnownUnchanged = ({ isUnchanged, change }: DiffFile): boolean => {
  const origin = view.peek().subject.diff
  return isUnchanged || (change.whole === "unchanged" && origin?.type === "files" && origin.marks !== undefined)
}

const PLAIN = "100644"
const MODES: Readonly<Record<string, string>> = {
  [PLAIN]: "Plain file",
  "100755": "Executable",
  "120000": "Symbolic link",
  "160000": "Submodule"
}

const modeBadge = ({ oldMode, newMode }: ChangedFile): string | false => {
  const nameOf = (mode: string): string => MODES[mode] ?? mode
  if (oldMode && newMode && oldMode !== newMode) return `${nameOf(oldMode)} → ${nameOf(newMode).toLowerCase()}`
  const mode = newMode ?? oldMode ?? PLAIN
  return mode !== PLAIN && nameOf(mode)
}

const STATUS_BADGES = { added: "New", deleted: "Deleted", renamed: "Renamed", copied: "Copied", modified: false }

export const FileHead = ({ file }: { readonly file: DiffFile }) => {
  const { change } = file
  const isFolded = file.isFolded.value
  const count = useComputed(() => commentCounts.value.get(change.path)).value
  const isConcluded = useComputed(() => view.value.concluded).value
  const hasCrlf = useComputed(() => !file.isFolded.value && endingsOf(file).has("crlf")).value
  // The box follows the click at once, and the server's answer after that.
  const ticked = useSignal<boolean | undefined>(undefined)
  const tick = async (isViewed: boolean): Promise<void> => {
    ticked.value = isViewed
    await setViewed(file, isViewed)
    ticked.value = undefined
  }
  const badges = [
    change.untracked ? "Untracked" : STATUS_BADGES[change.status],
    isKnownUnchanged(file) && "Unchanged",
    change.course === "reverted" && "Reverted",
    change.hidden && "Hidden from git",
    modeBadge(change),
    change.generated && "Generated",
    hasCrlf && "CRLF"
  ]
  return (
    <div class="file-head">
      <IconButton
        label={isFolded ? "Unfold" : "Fold"}
        icon={isFolded ? ChevronRight : ChevronDown}
        aria-expanded={!isFolded}
        onClick={() => setFolded(file, !isFolded)}
      />
      <div class="file-name">
        <h2>
          {change.oldPath && <span class="old-path">{oneLine(change.oldPath)} → </span>}
          {oneLine(change.path)}
        </h2>
        <Counts {...change} />
        {change.conflicted && <span class="badge danger">Conflicted</span>}
        {change.secret && !change.hidden && <span class="badge danger">Secret</span>}
        {badges.filter(Boolean).map((badge) => (
          <span key={badge} class="badge quiet">
            {badge}
          </span>
        ))}
        <UnplannedBadge path={change.path} />
        <CommentCount count={count} />
      </div>
      <PlanSteps path={change.path} />
      <RenderedSwitch file={file} />
      <IconButton class="wide-only" label="Copy the path" icon={Copy} onClick={() => copy(change.path)} />
      {!isFolded && !isRendered(file) && file.canExpand.value && file.rows.value.some(({ gap }) => gap) && (
        <IconButton
          class="wide-only"
          label="Show the whole file"
          icon={UnfoldVertical}
          onClick={() => expandAll(file)}
        />
      )}
      {!isConcluded && (
        <IconButton label="Comment on this file" icon={MessageSquarePlus} onClick={() => commentOnFile(file)} />
      )}
      <label class="viewed">
        <input
          type="checkbox"
          checked={ticked.value ?? file.isViewed.value}
          disabled={isConcluded}
          onChange={({ currentTarget }) => tick(currentTarget.checked)}
        />
        Viewed
      </label>
    </div>
  )
}
