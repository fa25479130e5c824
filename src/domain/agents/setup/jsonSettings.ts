// jsonc-parser finds the places. Its `modify` is not used: that reformats the neighbours, and drops their comments.
import * as Either from "effect/Either"
import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser"
import type { Undo } from "./Receipt.ts"
import { type Addition, isSame, lineEndOf, type SettingsFormat, spliced } from "./SettingsFormat.ts"

/** A space in place of the byte order mark keeps the offsets. */
const treeOf = (text: string, errors: Array<ParseError> = []): Node | undefined =>
  parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true, allowEmptyContent: true })

const endOf = (node: Node): number => node.offset + node.length

const insideOf = (text: string, node: Node): string => text.slice(node.offset + 1, endOf(node) - 1)

/** The root, then each value on the path as far as it exists. Of repeated keys the last counts, as for the agents. */
const trailOf = (node: Node | undefined, [key, ...rest]: ReadonlyArray<string>): Array<Node> => {
  if (!node) return []
  const property = node.type === "object" && node.children?.findLast(({ children }) => children?.[0]?.value === key)
  return [node, ...(property ? trailOf(property.children?.[1], rest) : [])]
}

/** The commas and comments in a stretch that holds no value. */
const marksIn = (text: string, start: number, end: number): Array<{ start: number; end: number; text: string }> => {
  const scanner = createScanner(text.slice(0, end))
  const marks = []
  for (scanner.setPosition(start); scanner.getPosition() < end; ) {
    scanner.scan()
    const mark = { start: scanner.getTokenOffset(), end: scanner.getPosition() }
    marks.push({ ...mark, text: text.slice(mark.start, mark.end) })
  }
  return marks.filter((mark) => mark.text.trim() !== "")
}

const lineStartAt = (text: string, offset: number): number =>
  Math.max(text.lastIndexOf("\n", offset), text.lastIndexOf("\r", offset)) + 1

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStartAt(text, offset), offset))?.[0] ?? ""

const indentStepOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "

const read: SettingsFormat["read"] = (text) => {
  const errors: Array<ParseError> = []
  const root = treeOf(text, errors)
  if (errors[0]) {
    const lines = text.slice(0, errors[0].offset).split(/\r\n?|\n/)
    const what = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&")
    return Either.left(`${what.toLowerCase()} at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`)
  }
  if (root && root.type !== "object") return Either.left("it is not a JSON object")
  return Either.right(root ? getNodeValue(root) : {})
}

/** Makes `value` the last child of a list, or of an object under `key`, laid out like the children before it. */
const append = (
  text: string,
  parent: Node,
  key: string | undefined,
  value: unknown
): Pick<Undo, "blank"> & { text: string } => {
  const [open, close] = [parent.offset + 1, endOf(parent) - 1]
  const [eol, step] = [lineEndOf(text), indentStepOf(text)]
  const last = parent.children?.at(-1)
  const outer = indentAt(text, parent.offset)
  const indent = last && lineStartAt(text, last.offset) > parent.offset ? indentAt(text, last.offset) : outer + step
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `
  const onItsLines = `\n${label}${JSON.stringify(value, undefined, step)}`.replaceAll("\n", eol + indent)

  const inside = insideOf(text, parent)
  if (inside.trim() === "") return { text: spliced(text, open, close, onItsLines + eol + outer), blank: inside }

  const afterLast = last ? endOf(last) : open
  const marks = marksIn(text, afterLast, close)
  const at = marks.at(-1)?.end ?? afterLast
  const child = /[\r\n]/.test(inside) ? onItsLines : ` ${label}${JSON.stringify(value)}`
  if (marks.some((mark) => mark.text === ",")) return { text: spliced(text, at, at, `${child},`) }
  return { text: spliced(spliced(text, at, at, child), afterLast, afterLast, last ? "," : "") }
}

const add: SettingsFormat["add"] = (text, addition) => {
  const { path, as, value } = addition
  const trail = trailOf(treeOf(text), path)
  const [parent, depth] = [trail.at(-1), trail.length - 1]
  if (!parent) {
    const appended = `${/[^\r\n\uFEFF]$/.test(text) ? lineEndOf(text) : ""}{}${lineEndOf(text)}`
    return Either.map(add(text + appended, addition), ({ text, undo }) => ({ text, undo: { ...undo, appended } }))
  }
  const [name, key] = [path.slice(0, depth).join("."), path[depth]]
  if (key === undefined && as === "value") return Either.left(`${name} has to be ${JSON.stringify(value)}`)
  if (parent.type !== (key === undefined ? "array" : "object")) {
    return Either.left(`${name} is not ${key === undefined ? "a list" : "an object"}`)
  }
  const leaf = as === "item" && key !== undefined ? [value] : value
  const nested = path.slice(depth + 1).reduceRight((inner, key) => ({ [key]: inner }), leaf)
  const { text: edited, ...undo } = append(text, parent, key, nested)
  return Either.right({ text: edited, undo: { depth, ...undo } })
}

/** Takes a child out with one comma and the white space before it. Every comment around it stays. */
const cut = (text: string, value: Node): string => {
  const child = value.parent?.type === "property" ? value.parent : value
  const parent = child.parent ?? child
  const siblings = parent.children ?? []
  const [previous, next] = [siblings[siblings.indexOf(child) - 1], siblings[siblings.indexOf(child) + 1]]
  const open = previous ? endOf(previous) : parent.offset + 1
  const before = marksIn(text, open, child.offset)
  const commaAfter = marksIn(text, endOf(child), next?.offset ?? endOf(parent) - 1).find((mark) => mark.text === ",")
  const commaBefore = commaAfter ? undefined : before.find((mark) => mark.text === ",")

  const rest = commaAfter ? spliced(text, commaAfter.start, commaAfter.end) : text
  // A line comment needs its line end, or it would swallow what follows the child.
  const keepsLine = before.at(-1)?.text.startsWith("//") && !/^[ \t]*[\r\n]/.test(rest.slice(endOf(child)))
  const without = spliced(rest, keepsLine ? child.offset : (before.at(-1)?.end ?? open), endOf(child))
  return commaBefore ? spliced(without, commaBefore.start, commaBefore.end) : without
}

/** Removes the brackets that were made for an addition, from the inside out, as far as they are empty again. */
const pruned = (text: string, path: ReadonlyArray<string>, undo: Undo): string => {
  const trail = trailOf(treeOf(text), path)
  const node = trail.at(-1)
  if (!node?.children || insideOf(text, node).trim() !== "") return text
  if (trail.length - 1 > undo.depth) return pruned(cut(text, node), path.slice(0, trail.length - 2), undo)
  const emptied = spliced(text, node.offset + 1, endOf(node) - 1, undo.blank ?? insideOf(text, node))
  return undo.appended && emptied.endsWith(undo.appended) ? emptied.slice(0, -undo.appended.length) : emptied
}

const nodeOf = (text: string, { path, as, value }: Addition): Node | undefined => {
  const found = trailOf(treeOf(text), path)[path.length]
  const candidates = as === "item" ? found?.children : found && [found]
  return candidates?.findLast((node) => isSame(getNodeValue(node), value))
}

/** Keeps its place in a list, by which Codex remembers the hooks that the person has trusted. */
export const replaceInJson = (text: string, old: Addition, value: unknown): string => {
  const node = nodeOf(text, old)
  if (!node) return text
  const step = /[\r\n]/.test(insideOf(text, node)) ? indentStepOf(text) : undefined
  const lines = JSON.stringify(value, undefined, step).replaceAll("\n", lineEndOf(text) + indentAt(text, node.offset))
  return spliced(text, node.offset, endOf(node), lines)
}

const remove = (text: string, addition: Addition, undo: Undo): string => {
  const [{ path, as }, ours] = [addition, nodeOf(text, addition)]
  return pruned(ours ? cut(text, ours) : text, as === "item" ? path : path.slice(0, -1), undo)
}

export const jsonSettings: SettingsFormat = { read, add, remove }
