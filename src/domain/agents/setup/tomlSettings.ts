// smol-toml keeps no positions, so an edit goes by lines, and counts only if the result reads as intended.
import * as Either from "effect/Either"
import { parse, stringify, TomlError } from "smol-toml"
import { type Addition, holds, lineEndOf, type SettingsFormat, spliced, valueAt } from "./SettingsFormat.ts"

const read: SettingsFormat["read"] = (text) =>
  Either.try({
    try: () => parse(text.replace(/^\uFEFF/, "")),
    catch: (error) =>
      error instanceof TomlError
        ? `${error.message.split("\n")[0]?.replace(/^.*?: /, "")} at line ${error.line}, column ${error.column}`
        : String(error)
  })

const readsAs = (text: string, test: (settings: unknown) => boolean): boolean =>
  Either.getOrElse(Either.map(read(text), test), () => false)

/** The addition as a document of its own: a table's header, then the lines under it. */
const linesOf = ({ path, as, value }: Addition, eol: string): Array<string> =>
  stringify(path.reduceRight((inner, key) => ({ [key]: inner }), as === "item" ? [value] : value))
    .trim()
    .split("\n")
    .map((line) => line + eol)

const add: SettingsFormat["add"] = (text, addition) => {
  const eol = lineEndOf(text)
  const [header = "", ...lines] = linesOf(addition, eol)
  const appended = text === "" ? "" : eol
  const headerAt = addition.as === "value" ? text.indexOf(header.trim()) : -1
  const under = text.indexOf("\n", headerAt) + 1
  const edited =
    headerAt < 0
      ? { text: [text, appended, header, ...lines].join(""), undo: { depth: 0, appended } }
      : { text: spliced(text, under, under, lines.join("")), undo: { depth: 1 } }
  return readsAs(edited.text, (settings) => holds(settings, addition))
    ? Either.right(edited)
    : Either.left(
        `${addition.path.join(".")} has to ${addition.as === "item" ? "hold" : "be"} ${JSON.stringify(addition.value)}`
      )
}

const remove: SettingsFormat["remove"] = (text, addition, { appended }) => {
  const [header = "", ...lines] = linesOf(addition, lineEndOf(text))
  const block = header + lines.join("")
  const at = text.lastIndexOf(block)
  // Keys that the person has put under our header need it.
  if (appended !== undefined && at >= 0 && /^(\s|#.*)*(\[|$)/.test(text.slice(at + block.length))) {
    const isLast = at + block.length === text.length
    return spliced(text, isLast && text.endsWith(appended + block) ? at - appended.length : at, at + block.length)
  }
  const line = addition.as === "value" ? text.indexOf(lines.join(""), text.indexOf(header.trim())) : -1
  const without = line < 0 ? text : spliced(text, line, line + lines.join("").length)
  return readsAs(without, (settings) => valueAt(settings, addition.path) === undefined) ? without : text
}

export const tomlSettings: SettingsFormat = { read, add, remove }
