import { useComputed } from "@preact/signals"
import { ChevronDown, ChevronUp, Columns2, type LucideIcon, Pilcrow, Rows2 } from "lucide-preact"
import { useRef } from "preact/hooks"
import { numeral, plural } from "../../../domain/text/text.ts"
import { hasRoomForMargin } from "../../state/layout.ts"
import { prefer } from "../../state/preferences.ts"
import { Button, IconButton } from "../../ui/Button.tsx"
import { Stepper } from "./commits/Commits.tsx"
import { hidesWhitespace, isSplit, toggleWhitespace } from "./options.ts"
import { PlanCheckButton } from "./plan/PlanControls.tsx"
import { PostToPull } from "./pull/slots.tsx"
import { query } from "./query.ts"
import { RoundsSwitch } from "./RoundsBar.tsx"
import { ScopeControls } from "./Scope.tsx"
import { MOST_MATCHES, matches, matchIndex, stepMatch, unsearched } from "./search.ts"
import { comparison, isHeldBack, showLatest } from "./shownComparison.ts"

const TYPING_PAUSE_MILLIS = 150

const outcome = (): string => {
  const count = matches.value?.length
  if (count === undefined) return "Searching…"
  const total = `${numeral(count)}${count === MOST_MATCHES ? "+" : ""}`
  const found = count === 0 ? "No match" : `${matchIndex.value + 1} of ${total}`
  return unsearched.value > 0 ? `${found} · ${plural(unsearched.value, "file")} not searched` : found
}

const Search = () => {
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined)
  const searchFor = (text: string): void => {
    clearTimeout(timer.current)
    query.value = text
  }
  const onKeyDown = (event: KeyboardEvent & { readonly currentTarget: HTMLInputElement }): void => {
    const { key, shiftKey, currentTarget: box } = event
    if (event.isComposing || event.ctrlKey || event.metaKey) return
    if (key === "Enter" && box.value === query.peek()) stepMatch(shiftKey ? -1 : 1)
    else if (key === "Enter") searchFor(box.value)
    else if (key === "Escape") {
      box.value = ""
      searchFor("")
    }
  }
  return (
    <search>
      <span role="status">{query.value !== "" && outcome()}</span>
      <input
        type="search"
        aria-label="Search the changes"
        placeholder="Search"
        spellcheck={false}
        onInput={({ currentTarget: { value } }) => {
          clearTimeout(timer.current)
          timer.current = setTimeout(searchFor, TYPING_PAUSE_MILLIS, value)
        }}
        onKeyDown={onKeyDown}
      />
      {query.value !== "" && (
        <>
          <IconButton label="Previous match" icon={ChevronUp} onClick={() => stepMatch(-1)} />
          <IconButton label="Next match" icon={ChevronDown} onClick={() => stepMatch(1)} />
        </>
      )}
    </search>
  )
}

const layoutButton = (diffLayout: "split" | "unified", label: string, icon: LucideIcon) => {
  const isOn = isSplit.value === (diffLayout === "split")
  return <IconButton label={label} icon={icon} aria-pressed={isOn} onClick={() => prefer({ diffLayout })} />
}

export const Toolbar = () => {
  const { changed: files, pair, listed } = comparison.value
  const viewed = useComputed(() => comparison.value.changed.filter(({ isViewed }) => isViewed.value).length)
  return (
    <div class="diff-toolbar">
      {!listed.run && <RoundsSwitch />}
      {!pair && !listed.run && <ScopeControls />}
      <Stepper />
      {isHeldBack.value && <Button label="Show the newer version" class="primary" onClick={showLatest} />}
      <PlanCheckButton />
      <PostToPull />
      {files.length > 0 && (
        <>
          <span class="progress">
            <progress aria-label="Files viewed" max={files.length} value={viewed.value} />
            {numeral(viewed.value)} of {numeral(files.length)} viewed
          </span>
          <Search />
          <IconButton
            label="Hide whitespace changes"
            icon={Pilcrow}
            aria-pressed={hidesWhitespace.value}
            onClick={toggleWhitespace}
          />
          {hasRoomForMargin.value && (
            <span class="layouts">
              {layoutButton("split", "Split", Columns2)}
              {layoutButton("unified", "Unified", Rows2)}
            </span>
          )}
        </>
      )}
    </div>
  )
}
