import { Bell } from "lucide-preact"
import { useEffect, useLayoutEffect, useState } from "preact/hooks"
import type { HomeEntry } from "../../domain/review/homeEntry.ts"
import { inTurn } from "../../domain/review/queue.ts"
import type { Turn } from "../../domain/review/turn.ts"
import { numeral } from "../../domain/text/text.ts"
import { askForNotifications, canOfferNotifications } from "../state/notifications.ts"
import { Button } from "../ui/Button.tsx"
import { Toasts } from "../ui/Toasts.tsx"
import { Confirm } from "./Confirm.tsx"
import { entries, isLost, unreadable, waiting } from "./entries.ts"
import { holdFocus, KEYS } from "./keys.ts"
import { Row } from "./Row.tsx"
import { found, search, searchFor } from "./search.ts"
import { loadSizes } from "./sizes.ts"

const GROUPS: ReadonlyArray<readonly [Turn, string]> = [
  ["person", "Your turn"],
  ["agent", "With the agent"],
  ["uncollected", "Not collected"],
  ["done", "Done"]
]

const FIRST_ROWS = 20
const MORE_ROWS = 100

interface GroupProps {
  readonly turn: Turn
  readonly name: string
  readonly members: ReadonlyArray<HomeEntry>
}

const Group = ({ turn, name, members }: GroupProps) => {
  const [most, setMost] = useState(FIRST_ROWS)
  const shown = members.slice(0, most)
  const more = Math.min(MORE_ROWS, members.length - most)
  useEffect(() => void loadSizes(shown))
  return (
    <section aria-label={name} data-turn={turn}>
      <h2>
        {name} <span class="count">{numeral(members.length)}</span>
      </h2>
      <ul>
        {shown.map((entry) => (
          <Row key={entry.id} entry={entry} />
        ))}
      </ul>
      {more > 0 && <Button label={`Show ${more} more`} class="plain more" onClick={() => setMost(most + MORE_ROWS)} />}
    </section>
  )
}

const emptiness = (): string | undefined => {
  if (entries.value.size === 0) return "No reviews yet. Try: plannotator annotate plan.md"
  if (found.value.length === 0) return "No review matches."
  return waiting.value.length === 0 && search.value === "" ? "Nothing is waiting for you." : undefined
}

const Groups = () => {
  useLayoutEffect(holdFocus())
  return (
    <>
      <p role="status" class="empty">
        {emptiness()}
      </p>
      {GROUPS.map(([turn, name]) => {
        const members = inTurn(found.value, turn)
        return members.length > 0 && <Group key={turn} turn={turn} name={name} members={members} />
      })}
    </>
  )
}

export const Home = () => (
  <main>
    <header>
      <h1>Reviews</h1>
      {canOfferNotifications() && (
        <Button label="Notify me of my turn" class="plain" icon={Bell} onClick={askForNotifications} />
      )}
    </header>
    <input
      type="search"
      aria-label="Search the reviews"
      placeholder="Search projects, titles and comments"
      autocomplete="off"
      value={search.value}
      onInput={({ currentTarget }) => searchFor(currentTarget.value)}
    />
    {isLost.value && (
      <p role="alert" class="problem warning">
        The server is not answering, so this list may be out of date. Any <code>plannotator</code> command starts it
        again.
      </p>
    )}
    {unreadable.value.map((problem) => (
      <p key={problem} class="problem danger">
        {problem}
      </p>
    ))}
    <Groups />
    <footer>
      <p class="shortcuts">
        {KEYS.map(({ label, keys }) => (
          <span key={label}>
            <kbd>{keys[0]}</kbd> {label}
          </span>
        ))}
      </p>
      <p>
        Reviews are kept until you delete them. <code>plannotator sessions --clean</code> deletes the ended ones, and
        never one with drafts or uncollected feedback.
      </p>
    </footer>
    <Confirm />
    <Toasts />
  </main>
)
