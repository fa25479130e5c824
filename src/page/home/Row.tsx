import { Trash2, X } from "lucide-preact"
import type { HomeEntry } from "../../domain/review/homeEntry.ts"
import { reviewLabel } from "../../domain/review/reviewLabel.ts"
import { joined, oneLine, plural } from "../../domain/text/text.ts"
import { IconButton } from "../ui/Button.tsx"
import { hueOf, initialOf } from "../ui/tabLabel.ts"
import { ask, canClose } from "./Confirm.tsx"
import { ageOf } from "./clock.ts"
import { hitIn } from "./search.ts"
import { sizes } from "./sizes.ts"

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" })

const unbroken = (fact: string): string => oneLine(fact).replaceAll(" ", "\u00a0")

const ENDINGS: Partial<Record<HomeEntry["state"], string>> = { dismissed: "Closed", answered: "Sent" }

const Ending = ({ state }: Pick<HomeEntry, "state">) =>
  state === "approved" ? (
    <span class="badge good">Approved</span>
  ) : (
    <span class="badge plain">{ENDINGS[state] ?? "Ended"}</span>
  )

export const Row = ({ entry }: { readonly entry: HomeEntry }) => {
  const { id, project = "", branch, agent, kind, turn, round, drafts, comments, unread, since } = entry
  const title = oneLine(entry.title)
  const name = reviewLabel(entry.title, entry)
  const age = ageOf(since)
  const hit = hitIn(entry)
  const facts = [kind, `round ${round}`, comments > 0 && plural(comments, "comment"), sizes.value.get(entry.content)]
  return (
    <li data-id={id}>
      <span class="tile" style={{ "--hue": hueOf(project) }} aria-hidden="true">
        {initialOf(project)}
      </span>
      <div class="what">
        <a
          href={entry.pagePath}
          dir="auto"
          title={[entry.target ?? [], id].flat().map(oneLine).join("\n")}
          aria-describedby={id}
        >
          {title}
        </a>
        {turn === "done" && <Ending state={entry.state} />}
        {unread > 0 && <span class="badge">{unread} unread</span>}
        {drafts > 0 && <span class="badge warning">{drafts} not sent</span>}
      </div>
      <p id={id} class="facts">
        <span>
          <bdi class="project">{oneLine(project)}</bdi> {branch && <bdi class="branch">{oneLine(branch)}</bdi>}
        </span>{" "}
        <span>
          {joined(
            "\u00a0· ",
            [agent, ...facts].map((fact) => fact && unbroken(fact))
          )}
        </span>
      </p>
      {hit && <q dir="auto">{hit}</q>}
      {turn === "uncollected" && (
        <p class="hint">
          The agent gets it with <code>plannotator wait {id}</code>
        </p>
      )}
      <time dateTime={new Date(since).toISOString()} title={WHEN.format(since)}>
        {age === undefined ? "just now" : turn === "done" ? `${age} ago` : age}
      </time>
      <div class="actions">
        {canClose(entry) && <IconButton label={`Close ${name}`} icon={X} onClick={() => ask("close", entry)} />}
        <IconButton label={`Forget ${name}`} icon={Trash2} onClick={() => ask("forget", entry)} />
      </div>
    </li>
  )
}
