import { parse as lexModule } from "es-module-lexer/minimal/js"
import type { DefaultTreeAdapterTypes as Tree } from "parse5"
import { attributeOf } from "./tree.ts"

/** Is shown each reference to an asset, and gives what is to stand in its place. */
export type Visit = (reference: string) => string

/** Notes each reference, and brings one that starts with `/` under the frame's address. */
export const collecting =
  (prefix: string, references: Array<string>): Visit =>
  (reference) => {
    const moved = /^\/(?!\/)/.test(reference) ? `${prefix}site${reference}` : reference
    if (!reference.startsWith("data:")) references.push(moved)
    return moved
  }

type Rewrite = (text: string, visit: Visit) => string

/** For a pattern whose first group is what leads up to a reference, and whose second is the reference. */
const byPattern =
  (pattern: RegExp): Rewrite =>
  (text, visit) =>
    text.replace(pattern, (whole: string, lead?: string, reference?: string) =>
      reference ? lead + visit(reference) : whole
    )

// Any string may be a file's name: `url()`, `@import` and `image-set()` all take one. Comments are passed over.
const IN_STYLE =
  /\/\*[\s\S]*?(?:\*\/|$)|"((?:[^"\\\n]|\\.){0,2000})"|'((?:[^'\\\n]|\\.){0,2000})'|url\(\s*([^\s"'()]+)/gi

export const rewriteStyle: Rewrite = (text, visit) =>
  text.replace(IN_STYLE, (whole: string, double?: string, single?: string, bare?: string) => {
    const reference = double ?? single ?? bare
    return reference && /\.\w+([?#]|$)/.test(reference) ? whole.replace(reference, () => visit(reference)) : whole
  })

const besideModule = byPattern(/(\bnew URL\(\s*["'`])([^"'`\n]{1,2000})(?=["'`]\s*,\s*import\.meta\.url)/g)

const importsOf = (script: string): ReturnType<typeof lexModule>[0] => {
  try {
    return lexModule(script)[0]
  } catch {
    // The browser will report the syntax error, and load nothing for this script.
    return []
  }
}

export interface Replacement {
  readonly start: number
  readonly end: number
  readonly text: string
}

const replaced = (source: string, replacements: ReadonlyArray<Replacement>): string => {
  let at = 0
  const parts = replacements
    .toSorted((a, b) => a.start - b.start)
    .flatMap(({ start, end, text }) => {
      // The parser may make two elements of one tag.
      if (start < at) return []
      const kept = source.slice(at, start)
      at = end
      return [kept, text]
    })
  return parts.join("") + source.slice(at)
}

export const rewriteScript: Rewrite = (script, visit) => {
  if (!script.includes("import") && !script.includes("export")) return script
  const replacements = importsOf(script).flatMap(({ n: name, s: start, e: end }) =>
    // A bare name is the import map's business.
    name && /^\.{0,2}\//.test(name)
      ? { start, end, text: script.slice(start, end).replace(name, () => visit(name)) }
      : []
  )
  return besideModule(replaced(script, replacements), visit)
}

const rewriteImportMap = byPattern(/(:\s*")([^"]+)/g)
const rewriteSourceSet = byPattern(/((?:^|,)\s*)([^\s,](?:\S*[^\s,])?)/g)
const rewriteWhole: Rewrite = (text, visit) => visit(text.trim())

const ATTRIBUTES: ReadonlyMap<string, Rewrite> = new Map([
  ...["src", "data-src", "href", "poster", "background"].map((name) => [name, rewriteWhole] as const),
  ...["srcset", "data-srcset", "imagesrcset"].map((name) => [name, rewriteSourceSet] as const),
  ["style", rewriteStyle]
])

export const isLink = ({ tagName }: Tree.Element): boolean => tagName === "a" || tagName === "area"

export const attributeRewrite = (element: Tree.Element, name: string): Rewrite | undefined =>
  name === "href" && isLink(element) ? undefined : ATTRIBUTES.get(name)

export const contentRewrite = (element: Tree.Element): Rewrite | undefined => {
  if (element.tagName === "style") return rewriteStyle
  if (element.tagName !== "script") return undefined
  const type = attributeOf(element, "type")?.toLowerCase() ?? ""
  return type === "importmap" ? rewriteImportMap : /^$|module|javascript/.test(type) ? rewriteScript : undefined
}
