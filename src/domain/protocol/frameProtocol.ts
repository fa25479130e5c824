import type { Heading } from "../markdown/outline.ts"
import type { Span } from "../text/lines.ts"

// Internal: what the review page and the script in its frame say to each other.

export const BRIDGE_FILE = "bridge.js"

/** Something in the framed page, by its source if it has any. */
export interface Spot {
  readonly span?: Span | undefined
  readonly route?: string | undefined
  readonly selector: string
  readonly text: string
  /** Absent for a whole element. */
  readonly occurrence?: number | undefined
  /** The text around it that tells it from its lookalikes, if it has any. */
  readonly within?: string | undefined
}

export const LOOKS = ["sent", "comment", "replace", "delete"] as const
export type Look = (typeof LOOKS)[number]

export interface FrameHighlight extends Spot {
  readonly key: string
  readonly look: Look
}

export interface Box {
  readonly left: number
  readonly top: number
  readonly bottom: number
  readonly width: number
}

/** From the review page. The framed page can read these, so they hold no secret and nothing that the person wrote. */
export type Order =
  | { readonly type: "paint"; readonly marks: ReadonlyArray<FrameHighlight>; readonly active: string | undefined }
  | { readonly type: "reveal"; readonly spot: Spot }
  | { readonly type: "scroll"; readonly top: number }
  | { readonly type: "pick"; readonly isOn: boolean }
  | { readonly type: "move"; readonly chord: string }
  | { readonly type: "select" | "clear" }

/** From the frame, where the page's own scripts can send any of these. None may write, save or decide. */
export type Report =
  | { readonly type: "ready" | "unselected" | "blocked" }
  | { readonly type: "selected"; readonly spot: Spot; readonly box: Box }
  | { readonly type: "shown"; readonly route: string; readonly missing: ReadonlyArray<string> }
  | { readonly type: "hidden"; readonly spans: ReadonlyArray<Span> }
  | { readonly type: "outline"; readonly headings: ReadonlyArray<Heading> }
  | { readonly type: "scrolled"; readonly top: number; readonly offset: number }
  | { readonly type: "clicked"; readonly keys: ReadonlyArray<string> }
  | { readonly type: "key" | "link" | "failed"; readonly value: string }

export const LONGEST_TEXT = 2000

// The page loads no schema library, so a report is rebuilt here field by field, with a bound on each.
const fieldsOf = (value: unknown): Readonly<Record<string, unknown>> => Object(value)
const text = (value: unknown): string => (typeof value === "string" ? value.slice(0, LONGEST_TEXT) : "")
const number = (value: unknown): number => (Number.isFinite(value) ? (value as number) : 0)
const count = (value: unknown): number => (Number.isSafeInteger(value) ? Math.max(0, value as number) : 0)
const list = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value.slice(0, 2000) : [])

/** A route stays on its origin. */
const routeIn = (value: unknown): string => (text(value).startsWith("/") ? text(value) : "/")

const spanIn = (value: unknown): Span => ({ start: count(fieldsOf(value).start), end: count(fieldsOf(value).end) })

const spotIn = (value: unknown): Spot => {
  const fields = fieldsOf(value)
  const { start, end } = spanIn(fields.span)
  return {
    span: start < end ? { start, end } : undefined,
    route: routeIn(fields.route),
    selector: text(fields.selector),
    text: text(fields.text),
    occurrence: count(fields.occurrence) || undefined,
    within: text(fields.within) || undefined
  }
}

const boxIn = (value: unknown): Box => {
  const { left, top, bottom, width } = fieldsOf(value)
  return { left: number(left), top: number(top), bottom: number(bottom), width: number(width) }
}

const headingIn = (value: unknown): Heading => {
  const fields = fieldsOf(value)
  return { level: Math.min(count(fields.level), 6), text: text(fields.text), line: 0, offset: count(fields.offset) }
}

export const readReport = (message: unknown): Report | undefined => {
  const fields = fieldsOf(message)
  const { type } = fields
  switch (type) {
    case "ready":
    case "unselected":
    case "blocked":
      return { type }
    case "selected":
      return { type, spot: spotIn(fields.spot), box: boxIn(fields.box) }
    case "shown":
      return { type, route: routeIn(fields.route), missing: list(fields.missing).map(text) }
    case "hidden":
      return { type, spans: list(fields.spans).map(spanIn) }
    case "outline":
      return { type, headings: list(fields.headings).map(headingIn) }
    case "scrolled":
      return { type, top: number(fields.top), offset: count(fields.offset) }
    case "clicked":
      return { type, keys: list(fields.keys).map(text) }
    case "key":
    case "link":
    case "failed":
      return { type, value: text(fields.value) }
    default:
      return undefined
  }
}
