import { htmlParts } from "./tags.ts"

// Markdown joins the lines of a paragraph. That suits wrapped prose, and ruins fields, tags and makeshift lists.

/** A line that is one tag, such as `<task>`. */
export const LONE_TAG = /^<\/?[a-z][\w:.-]*(?:\s[^<>]*)?\/?>$/i

const ELEMENT = /^<([a-z][\w:.-]*)[\s>].*<\/\1>$/i

const isTagAsText = (line: string): boolean =>
  (LONE_TAG.test(line) || ELEMENT.test(line)) && htmlParts(line).next().value?.kind === "text"

/** A comment, a table's row, a directive or a tag neither continues the line before nor runs into the next. */
const standsAlone = (line: string): boolean => /^(?:<!--.*-->$|\|.*\|$|:::)/.test(line) || isTagAsText(line)

const NUMBERED = /^\d{1,3}[.)] /
const BOLD_LABEL = /^(\*\*|__)[^*_]{1,60}(?:\1 ?[:：]|[:：]\1)/
const LABEL =
  /^(?:\p{Lu}[\p{L}\d_/-]*(?: [\p{L}\d_/()-]+){0,3}:(?: |$)|[a-z][\w-]*: |[\p{L}\d]{1,12}：|\[[^\]]{1,30}\]: )/u
const ITEM = /^(?:[-*+•◦▪‣] |\[[ xX]\] |[\u2500-\u257f✓✗☐→]|(?![©®™])\p{Extended_Pictographic})/u

/** Two lines in a row that start in one of these ways are entries. */
const PARALLEL = [
  /^\*\*[^*]+\*\*/,
  /^\(?[a-z][.)] /i,
  /^[A-Z][A-Z\d_]*=/,
  /^(?:import|export) .*["'{=]/,
  /^\$ /,
  /^\[[A-Z\d][A-Z\d_ -]*\] /
]

const TITLE = /^\*\*[^*]+(?<!\.)\*\*:?$/
const SENTENCE_END = /[.!?:。！？：]$/

// Only the ends of a line matter, and no pattern should crawl through a huge one.
const trimmed = (line: string): string => {
  const text = line.trim()
  return text.length > 400 ? text.slice(0, 200) + text.slice(-200) : text
}

const isLabelled = (line: string): boolean => BOLD_LABEL.test(line) || LABEL.test(line)

/** The offsets of the line feeds in a paragraph that its author meant as breaks. */
export const meantBreaks = (paragraph: string): ReadonlySet<number> => {
  const breaks = new Set<number>()
  const written = paragraph.split("\n")
  if (written.length === 1) return breaks
  const lines = written.map(trimmed)
  const [first = ""] = lines
  const [startsWithLabel, startsWithTag] = [isLabelled(first), LONE_TAG.test(first)]
  let at = -1
  for (let index = 1; index < lines.length; index++) {
    const [above = "", below = ""] = [lines[index - 1], lines[index]]
    at += (written[index - 1]?.length ?? 0) + 1
    const isMeant =
      standsAlone(above) ||
      standsAlone(below) ||
      PARALLEL.some((start) => start.test(above) && start.test(below)) ||
      BOLD_LABEL.test(below) ||
      ITEM.test(below) ||
      (NUMBERED.test(below) && (NUMBERED.test(above) || SENTENCE_END.test(above))) ||
      (LABEL.test(below) && (isLabelled(above) || (startsWithLabel && SENTENCE_END.test(above)))) ||
      (index === 1 && TITLE.test(above) && !/^[\p{Ll}(]/u.test(below)) ||
      (startsWithTag && /^(?: {2}|\t)/.test(written[index] ?? ""))
    if (isMeant && above !== "" && below !== "" && !/<br ?\/?>$/i.test(above)) breaks.add(at)
  }
  return breaks
}
