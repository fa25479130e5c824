import { computed, signal } from "@preact/signals"
import { render } from "preact"
import type { ArchiveBoot, ArchiveEntry } from "../../domain/review/archive.ts"
import { folded } from "../../domain/targets/words.ts"
import { joined, oneLine, plural } from "../../domain/text/text.ts"
import { withStorage } from "../state/storage.ts"
import { labelInvisibleEverywhere } from "../ui/invisibleLabels.ts"
import "./archive.css"

const boot: ArchiveBoot = JSON.parse(document.getElementById("boot")?.textContent ?? "")

const GROUPS = ["Open", "Waiting to be collected", "Decided"] as const

const STATES: Record<ArchiveEntry["state"], readonly [(typeof GROUPS)[number], string, string]> = {
  open: ["Open", "Your turn", ""],
  answered: ["Open", "With the agent", "plain"],
  uncollected: ["Waiting to be collected", "Not collected", "warning"],
  approved: ["Decided", "Approved", "good"],
  dismissed: ["Decided", "Closed", "plain"],
  ended: ["Decided", "Ended", "plain"]
}

// Back brings the search back. Left to the browser, it would fill the box without telling the page.
const SEARCH_KEY = "plannotator archive search"
const search = signal(withStorage("sessionStorage", (storage) => storage.getItem(SEARCH_KEY)) ?? "")
search.subscribe((text) => withStorage("sessionStorage", (storage) => storage.setItem(SEARCH_KEY, text)))

const words = computed(() => folded(search.value).split(/\s+/).filter(Boolean))

const targetOf = ({ target }: ArchiveEntry): string => [target ?? []].flat().join(", ")

const searchable = boot.reviews.map((entry) => ({
  entry,
  text: folded([entry.id, entry.title, targetOf(entry), ...entry.said].join("\n"))
}))

const found = computed(() =>
  searchable.flatMap(({ entry, text }) => (words.value.every((word) => text.includes(word)) ? entry : []))
)

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" })

const Row = ({ entry }: { readonly entry: ArchiveEntry }) => {
  const { id, title, state, round, drafts, comments, said, updatedAt, pagePath } = entry
  const [, label, tone] = STATES[state]
  const hit = said.find((text) => words.value.some((word) => folded(text).includes(word)))
  const facts = [id, round > 1 && `round ${round}`, comments > 0 && plural(comments, "comment")]
  return (
    <li>
      <a href={pagePath} dir="auto">
        {oneLine(title)}
      </a>
      <span class={`badge ${tone}`}>{label}</span>
      <time dateTime={new Date(updatedAt).toISOString()}>{WHEN.format(updatedAt)}</time>
      <p>{joined(" · ", [...facts, drafts > 0 && `${drafts} not sent`, oneLine(targetOf(entry))])}</p>
      {hit && <q dir="auto">{hit}</q>}
      {state === "uncollected" && (
        <p>
          The agent gets it with <code>plannotator wait {id}</code>
        </p>
      )}
    </li>
  )
}

const Group = ({ name }: { readonly name: (typeof GROUPS)[number] }) => {
  const members = found.value.filter(({ state }) => STATES[state][0] === name)
  return members.length === 0 ? null : (
    <section aria-label={name}>
      <h2>
        {name} <span class="count">{members.length}</span>
      </h2>
      <ul>
        {members.map((entry) => (
          <Row key={entry.id} entry={entry} />
        ))}
      </ul>
    </section>
  )
}

const Archive = () => (
  <main>
    <h1>Reviews</h1>
    <input
      type="search"
      aria-label="Search the reviews"
      placeholder="Search titles, paths and comments"
      autocomplete="off"
      value={search.value}
      onInput={({ currentTarget }) => {
        search.value = currentTarget.value
      }}
    />
    {boot.unreadable.map((problem) => (
      <p key={problem} class="problem danger">
        {problem}
      </p>
    ))}
    {GROUPS.map((name) => (
      <Group key={name} name={name} />
    ))}
    <p role="status" class="placeholder" hidden={found.value.length > 0}>
      {boot.reviews.length > 0 ? "No review matches." : "No reviews yet. Try: plannotator annotate plan.md"}
    </p>
    <p class="keeping">
      Reviews are kept until you delete them. <code>plannotator sessions --clean</code> deletes the ended ones, and
      never one with drafts or uncollected feedback.
    </p>
  </main>
)

document.title = "Reviews · Plannotator"
document.documentElement.dataset.theme = boot.theme
labelInvisibleEverywhere()
render(<Archive />, document.getElementById("app") as HTMLElement)
