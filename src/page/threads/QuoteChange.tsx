import { differingPart } from "../../domain/revisions/differingPart.ts"
import type { Note } from "../state/notes.ts"

const LEAD = 40
const MOST_SHOWN = 400

const Row = ({
  name,
  text,
  other
}: {
  readonly name: "Before" | "Now"
  readonly text: string
  readonly other: string
}) => {
  const { start, end } = differingPart(text, other)
  const Tag = name === "Now" ? "ins" : "del"
  // A long quote is shown from just before its first change.
  const from = start > LEAD ? text.indexOf(" ", start - LEAD) + 1 : 0
  return (
    <>
      <dt>{name}</dt>
      <dd dir="auto">
        {from > 0 && from <= start ? `…${text.slice(from, start)}` : text.slice(0, start)}
        {end > start && (
          <Tag class={Tag === "ins" ? "good" : "danger"}>{text.slice(start, end).slice(0, MOST_SHOWN)}</Tag>
        )}
        {text.slice(end, end + MOST_SHOWN)}
        {text === "" && <em>Removed</em>}
      </dd>
    </>
  )
}

/** The text that a thread was written on, and what stands there now if that is known. */
export const QuoteChange = ({ note: { anchor, place } }: { readonly note: Note }) => {
  const before = anchor?.quote ?? ""
  const now = place?.state === "outdated" ? place.vacancy?.quote : place?.quote
  return (
    <dl class="wording">
      <Row name="Before" text={before} other={now ?? before} />
      {now !== undefined && <Row name="Now" text={now} other={before} />}
    </dl>
  )
}
