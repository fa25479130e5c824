import { numeral, plural } from "../../../domain/text/text.ts"
import { Banner } from "../../ui/Banner.tsx"
import { Button } from "../../ui/Button.tsx"
import { clearFilter, hiddenFiles } from "./filter.ts"
import { notesByPath } from "./pins.ts"
import { focusDiff } from "./position.ts"
import { comparison } from "./shownComparison.ts"

const showAll = (): void => {
  focusDiff()
  clearFilter()
}

/** Counts what the filter hides. It stays in view under the verdict buttons, since the tree may be closed. */
export const FilteredOut = () => {
  const hidden = [...hiddenFiles.value]
  if (hidden.length === 0) return null
  const open = hidden.flatMap(({ change }) => notesByPath.value.get(change.path) ?? []).filter((note) => !note.resolved)
  return (
    <Banner tone="info">
      <span>
        The filter hides {numeral(hidden.length)} of {plural(comparison.value.files.length, "file")}
        {open.length > 0 && `, with ${plural(open.length, "comment")}`}. Your verdict covers hidden files too.
      </span>
      <Button label="Show all files" onClick={showAll} />
    </Banner>
  )
}
