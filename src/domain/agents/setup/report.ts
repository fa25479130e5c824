import { groupBy } from "effect/Array"
import { joined, oneLine, plural } from "../../text/text.ts"

/** One line of what `setup` or `doctor` has to say. Only `broken` makes the command fail. */
export interface Finding {
  readonly state: "good" | "absent" | "warning" | "broken"
  readonly text: string
  readonly fix?: string
}

const finding =
  (state: Finding["state"]) =>
  (text: string, fix?: string): Finding => ({ state, text, ...(fix && { fix }) })

export const good = finding("good")
export const absent = finding("absent")
export const warning = finding("warning")
export const broken = finding("broken")

/** One change, by the path that the person is shown. */
export interface Step {
  readonly does: "add" | "update" | "remove"
  readonly path: string
  /** What changes inside a settings file. */
  readonly detail?: string
}

const MARKS: Record<Finding["state"], string> = { good: "✓", absent: "·", warning: "!", broken: "✗" }
const SIGNS: Record<Step["does"], string> = { add: "+", update: "~", remove: "-" }

export const isBroken = ({ state }: Finding): boolean => state === "broken"

export const findingLines = ({ state, text, fix }: Finding, label = ""): string =>
  joined("\n", [
    `  ${MARKS[state]} ${label}${oneLine(text)}`,
    fix && `    ${" ".repeat(label.length)}→ ${oneLine(fix)}`
  ])

/** The files of a copied folder make one line, and the changes inside a settings file stand under its name. */
export const stepLines = (steps: ReadonlyArray<Step>, copies: ReadonlyArray<string>): Array<string> => {
  const groups = groupBy(steps, ({ does, path, detail }) => {
    const folder = copies.find((folder) => path.startsWith(folder) && /^[\\/]/.test(path.slice(folder.length)))
    return `  ${SIGNS[detail ? "update" : does]} ${oneLine(folder ? path.slice(0, folder.length + 1) : path)}`
  })
  return Object.entries(groups).flatMap(([line, group]) => [
    /[\\/]$/.test(line) ? `${line}  (${plural(group.length, "file")})` : line,
    ...group.flatMap(({ detail }) => (detail ? `      ${oneLine(detail)}` : []))
  ])
}

/** A failure's message gives its cause on the first line, and any remedy after it. */
export const findingOf = ({ message }: { readonly message: string }): Finding => {
  const [text = "", ...remedy] = message.split("\n")
  return broken(text, remedy.join(" "))
}
