import { ArrowDownFromLine, ArrowUpFromLine, Ellipsis, UnfoldVertical } from "lucide-preact"
import type { Gap } from "../../../domain/diff/rows.ts"
import { plural } from "../../../domain/text/text.ts"
import { complain } from "../../state/toasts.ts"
import { Button, IconButton } from "../../ui/Button.tsx"
import type { DiffFile } from "./DiffFile.ts"
import { focusDiff } from "./position.ts"

const STEP = 20

/** Stands for unchanged lines, and shows them on request. */
export const GapRow = ({ file, gap }: { readonly file: DiffFile; readonly gap: Gap }) => {
  const { newStart: first, count, heading, isLast } = gap
  const last = count === undefined ? Number.MAX_SAFE_INTEGER : first + count - 1
  const canExpand = file.canExpand.value
  const isShort = count !== undefined && count <= STEP
  const label = count === undefined ? "The rest of the file" : plural(count, "unchanged line")
  const show = (from: number, to: number) => (): void => {
    // The button may be gone afterwards.
    focusDiff()
    file.expand(from, to).catch(complain)
  }
  return (
    <div class="gap">
      <span class="expanders">
        {!canExpand && <Ellipsis />}
        {canExpand && isShort && (
          <IconButton label="Show these lines" icon={UnfoldVertical} onClick={show(first, last)} />
        )}
        {canExpand && !isShort && first > 1 && (
          <IconButton
            label={`Show ${STEP} lines below`}
            icon={ArrowDownFromLine}
            onClick={show(first, first + STEP - 1)}
          />
        )}
        {canExpand && !isShort && !isLast && (
          <IconButton label={`Show ${STEP} lines above`} icon={ArrowUpFromLine} onClick={show(last - STEP + 1, last)} />
        )}
      </span>
      {canExpand ? (
        <Button label={label} class="plain" title="Show all of them" onClick={show(first, last)} />
      ) : (
        <span class="label">{label}</span>
      )}
      <span class="heading truncated">{heading}</span>
    </div>
  )
}
