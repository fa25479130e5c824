import { idFor } from "./ids.ts"
import { parser } from "./parser.ts"
import { type Attribute, attributesOf, ENTITY, type Tag } from "./tags.ts"
import { isPlainTarget } from "./targets.ts"
import { escapeHtml } from "./writer.ts"

/** Attributes that are copied as they are. None of them fetches, styles, or names a role or position. */
export const PLAIN_ATTRIBUTES: ReadonlySet<string> = new Set(
  "align alt colspan dir lang open reversed rowspan scope start title value".split(" ")
)

const SIZE = /^\d{1,4}(px|%)?$/

/** Attributes that only arrange things, with the values that they do it by. They hold no words. */
const LAYOUT: ReadonlyArray<readonly [name: RegExp, value: RegExp]> = [
  [/^(width|height|border|cell(padding|spacing)|(col|row)?span|start|value|markdown)$/, SIZE],
  [/^(v?align|clear|dir|scope)$/, /^(left|right|center|justify|top|middle|bottom|all|ltr|rtl|auto|row|col)$/i],
  [/^(open|reversed|nowrap)$/, /^(|open|reversed|nowrap|true)$/i],
  [/^lang$/, /^[a-z]{2}(-[A-Z]\w{1,3})?$/],
  [/^(target|rel)$/, /^(_blank|(no(opener|referrer|follow) ?){1,3})$/],
  [/^alt$/, /^$/]
]

export const decoded = (value: string): string => value.replace(ENTITY, (entity) => parser.utils.unescapeAll(entity))

/** As in a browser, the first of a name wins. */
const effective = (attributes: ReadonlyArray<Attribute>): ReadonlyArray<Attribute> =>
  [...new Map(attributes.toReversed().map((attribute) => [attribute.name, attribute])).values()].sort(
    (one, other) => one.start - other.start
  )

const targetOf = (tag: Tag): Attribute | undefined =>
  attributesOf(tag).find(({ name }) => name === (tag.name === "a" ? "href" : tag.name === "img" && "src"))

/** The target of an `a` or the source of an `img`, in the form that Markdown's own links have. */
export const referenceOf = (tag: Tag): string | undefined => {
  const target = targetOf(tag)
  const reference = target && parser.normalizeLink(decoded(target.value ?? "").trim())
  return reference !== undefined && parser.validateLink(reference) ? reference : undefined
}

const kept = (tag: Tag, { name, value: written = "" }: Attribute): readonly [string, string] | undefined => {
  const value = decoded(written)
  if (PLAIN_ATTRIBUTES.has(name)) return [name, value]
  if (name === "id" || (name === "name" && tag.name === "a")) return ["id", idFor(value)]
  return (name === "width" || name === "height") && tag.name === "img" && SIZE.test(value) ? [name, value] : undefined
}

/** The tag, built anew from its allowed attributes. */
export const rebuilt = (tag: Tag): string => {
  if (tag.closing) return `</${tag.name}>`
  const reference = referenceOf(tag)
  const attributes = effective(attributesOf(tag)).map((attribute) => kept(tag, attribute))
  if (reference !== undefined) attributes.unshift([tag.name === "a" ? "href" : "data-src", reference])
  return `<${tag.name}${attributes.map((pair) => (pair ? ` ${pair[0]}="${escapeHtml(pair[1])}"` : "")).join("")}>`
}

/** Whether the page has a sign for the tag's target: a link's text, or a picture with a description. */
const hasSign = (tag: Tag, html: string): boolean =>
  tag.name === "a"
    ? /^\s*(?:[^\s<]|<(?!\/?a\b))/i.test(html.slice(tag.end, tag.end + 200))
    : attributesOf(tag).some(({ name, value = "" }) => (name === "alt" && value.trim()) || value.startsWith("data:"))

/** The attributes that say something which the element does not show. `html` is the text that the tag stands in. */
export const attributesToShow = (tag: Tag, html: string): ReadonlyArray<Attribute> => {
  const reference = referenceOf(tag)
  const target = reference !== undefined && hasSign(tag, html) ? targetOf(tag) : undefined
  return attributesOf(tag).filter(({ name, value = "", start }) =>
    start === target?.start
      ? !isPlainTarget(reference ?? "", value)
      : !LAYOUT.some(([names, values]) => names.test(name) && values.test(value))
  )
}
