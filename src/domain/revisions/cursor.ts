import type { TextAnchor } from "../review/comment.ts"
import type { Span } from "../text/lines.ts"
import { type IndexedText, type Place, placeIn, stateOf } from "../text/place.ts"
import type { Fate } from "./follower.ts"
import { arrivalOf, type Lineage, type Version } from "./lineage.ts"
import { haveSameLines, isUndisturbed } from "./surroundings.ts"

/** An anchor on its way through its file's versions. */
export interface Cursor {
  readonly anchor: TextAnchor
  /** The last text in which it was found, and where. */
  readonly text: IndexedText
  readonly span: Span
  /** The places that have held its present wording. Only in one of those can it be edited or removed. */
  readonly origins: ReadonlyArray<string>
  readonly changedIn: number
  /** Whether an edit took it away, as against a comparison that leaves it out. */
  readonly isLost: boolean
  readonly vacancy?: Place["vacancy"]
}

/** The person chose it knowing that it had been replaced, so its successor is never what they meant. */
export const isOnPastText = ({ side, earlierThan }: TextAnchor): boolean => side === "old" || earlierThan !== undefined

/** What an anchor sets out with. */
export const outsetOf = (anchor: TextAnchor, lineage: Lineage): Pick<Cursor, "origins" | "changedIn" | "isLost"> => {
  const own = lineage.versions.filter(({ hash }) => hash === anchor.hash)
  const origins = [...new Set((own.length > 0 ? own : lineage.versions).map(({ origin }) => origin))]
  return { origins, changedIn: arrivalOf(lineage, anchor.hash) ?? 0, isLost: false }
}

/** The texts that had already replaced an anchor's own when the person chose it. */
export const replacementsOf = (anchor: TextAnchor, { versions }: Lineage): ReadonlyArray<Version["hash"]> =>
  versions.filter(({ revision }) => revision <= (anchor.earlierThan ?? 0)).map(({ hash }) => hash)

const cut = (text: string, { start, end }: Span): string => text.slice(start, end)

const mayBeEdited = ({ anchor, origins }: Cursor, { origin }: Version): boolean =>
  !isOnPastText(anchor) && origins.includes(origin)

/** The file is not there in this version. */
export const withoutFile = (cursor: Cursor, version: Version): Cursor => ({
  ...cursor,
  isLost: cursor.isLost || mayBeEdited(cursor, version),
  vacancy: undefined
})

/** Takes a cursor into the next version, whose `text` it meets with this `fate`, or leaves it behind. */
export const advanced = (cursor: Cursor, lineage: Lineage, version: Version, text: IndexedText, fate: Fate): Cursor => {
  const { anchor, span, origins } = cursor
  const was = { text: cursor.text.text, start: span.start, end: span.end }
  const found = fate.found && { ...fate.found, text: text.text }
  const isEditable = mayBeEdited(cursor, version)
  const hadReplacedIt = replacementsOf(anchor, lineage).includes(version.hash)
  const isVerbatim = found?.state === "exact" && haveSameLines(was, found)
  if (found && (isEditable || (isVerbatim && !hadReplacedIt))) {
    const isUntouched = !cursor.isLost && isUndisturbed(was, found)
    return {
      anchor,
      text,
      span: found,
      origins: [...new Set([...(isVerbatim ? origins : []), version.origin])],
      changedIn: isUntouched ? cursor.changedIn : version.revision,
      isLost: false
    }
  }
  const vacancy = found ? { start: found.start, end: found.end, quote: cut(text.text, found) } : fate.vacancy
  const isSeenToGo = isEditable && (version.isWhole || Boolean(vacancy?.quote))
  const isComparable = isSeenToGo || (anchor.earlierThan !== undefined && origins.includes(version.origin))
  return {
    ...cursor,
    isLost: cursor.isLost || isSeenToGo,
    vacancy: vacancy && { ...vacancy, hash: text.hash, quote: isComparable ? vacancy.quote : undefined }
  }
}

const isExact = ({ anchor, text, span }: Cursor): boolean => stateOf(anchor.quote, cut(text.text, span)) === "exact"

/** Edits may have led it astray from text that has since been put back. */
export const mayBeRestored = (cursor: Cursor): boolean => !isExact(cursor)

/** `found` is where the anchor itself leads in the present text. */
export const restored = (cursor: Cursor, version: Version, text: IndexedText, { found }: Fate): Cursor => {
  const { span } = cursor
  const isElsewhere = found && cursor.text.hash === text.hash && (found.end <= span.start || span.end <= found.start)
  return found?.state === "exact" && !isElsewhere
    ? { ...cursor, text, span: found, changedIn: version.revision, isLost: false, vacancy: undefined }
    : cursor
}

export const placeOf = (cursor: Cursor, { present }: Lineage): Place => {
  const { anchor, text, span, changedIn, isLost, vacancy } = cursor
  if (text.hash === present) return { ...placeIn(text, span, isExact(cursor) ? "exact" : "edited"), changedIn }
  const reason = anchor.earlierThan !== undefined ? "earlier" : isLost ? undefined : "uncompared"
  return { ...placeIn(text, span, "outdated"), reason, vacancy: vacancy?.hash === present ? vacancy : undefined }
}
