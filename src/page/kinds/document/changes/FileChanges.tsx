import { useSignal } from "@preact/signals"
import type { FileChange } from "../../../../domain/review/inventory.ts"
import { baseName } from "../../../../domain/text/baseName.ts"
import { capitalised, numeral, oneLine } from "../../../../domain/text/text.ts"
import { hasRoomForMargin } from "../../../state/layout.ts"
import { toggle } from "../../../state/signals.ts"
import { fileChanges, isComparing, markCounts, onScreen } from "./compared.ts"
import { current, goTo } from "./stepping.ts"

const MOST_AT_ALL = 500

const nameOf = ({ path, from }: FileChange): string => {
  if (from === undefined) return baseName(path)
  const parts = baseName(from) === baseName(path) ? -2 : -1
  return [from, path].map((name) => name.split(/[\\/]/).slice(parts).join("/")).join(" to ")
}

/** Names the files that came, went or moved, and those that changed without being on the screen as text. */
export const FileChanges = () => {
  const showsAll = useSignal(false)
  const all = fileChanges.value
  if (all.length === 0) return null
  const most = showsAll.value ? MOST_AT_ALL : hasRoomForMargin.value ? 5 : 2
  const reached = current.value?.path
  const named = all.filter(({ path }, index) => index < most || path === reached)
  const here = all.find(({ path }) => path === onScreen.value?.path)
  const isUnmarked = here?.what === "edited" && !isComparing.value && !markCounts.value.has(here.path)
  return (
    <ul class="file-changes" aria-label="Changed files">
      {named.map((change) => (
        <li key={change.path}>
          <button
            type="button"
            class="plain"
            title={oneLine(change.path)}
            data-what={change.what}
            aria-current={change.path === reached || undefined}
            onClick={() => goTo(change.path)}
          >
            <b>{capitalised(change.what)}</b> <bdi class="truncated">{oneLine(nameOf(change))}</bdi>
          </button>
        </li>
      ))}
      {named.length < all.length && (
        <li>
          <button type="button" class="plain" aria-expanded={showsAll.value} onClick={() => toggle(showsAll)}>
            and {numeral(all.length - named.length)} more
          </button>
        </li>
      )}
      {isUnmarked && <li>No change could be marked in this file, so read it whole.</li>}
    </ul>
  )
}
