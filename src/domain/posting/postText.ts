import MarkdownIt from "markdown-it"
import { withLineFeeds } from "../text/lines.ts"
import { fenced, oneLine } from "../text/text.ts"

const markdown = new MarkdownIt({ html: true })

const COMMAND = /^( *)(?=\/[\w-]+(\s|$))/

const CODE_OR_MENTION = /(`+).*?\1|(?<![^\s([])@(?:"([^"]+)"|([^\s`]*[^\s`.,;:!?)\]]))/g

/** On a forge, `@docs/cart.md` would notify a team. */
const withFilesAsCode = (line: string, paths: ReadonlyArray<string>): string =>
  line.replace(CODE_OR_MENTION, (whole, _ticks, quoted?: string, bare?: string) => {
    const path = quoted ?? bare
    return path !== undefined && paths.includes(path) ? codeSpan(path) : whole
  })

/**
 * GitLab runs a line such as `/merge`, and so do bots on GitHub. In prose the slash is escaped. In a fence the code has
 * to stay as it is, so the fence is indented, which Markdown takes off again. An open fence is closed, since other
 * comments may follow.
 */
export const asPlainPost = (typed: string, paths: ReadonlyArray<string> = []): string => {
  const text = withLineFeeds(typed)
  const last = markdown.parse(`${text}\n\n.`, {}).at(-1)
  const whole = last?.type === "fence" ? `${text}\n${last.markup}` : text
  const lines = whole.split("\n")
  const shown = lines.map((line) => withFilesAsCode(line, paths).replace(COMMAND, "$1\\"))
  for (const { type, map } of markdown.parse(whole, {})) {
    if (!map || (type !== "fence" && type !== "code_block")) continue
    const code = lines.slice(...map)
    const isCommand = (line: string): boolean => line[0] === "/" && COMMAND.test(line)
    const indentsAll = code.some(isCommand) && code[0]?.[0] !== " "
    for (const [at, line] of code.entries())
      shown[map[0] + at] = (indentsAll && at < code.length - 1) || isCommand(line) ? ` ${line}` : line
  }
  return shown.join("\n")
}

/** A path that is neither Markdown nor a mention. */
export const codeSpan = (name: string): string => {
  const ticks = "`".repeat(Math.max(0, ...(name.match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  const gap = ticks.length > 1 ? " " : ""
  return `${ticks}${gap}${oneLine(name)}${gap}${ticks}`
}

/** A forge's suggestion replaces whole lines, so it keeps what stands before and after the selection. */
export const suggestion = (info: string, before: string, replacement: string, after: string): string => {
  const lines = `${before}${replacement}${after}`.replace(/\n$/, "")
  const isRemoval = replacement === "" && lines.trim() === ""
  return isRemoval ? `\`\`\`${info}\n\`\`\`` : fenced(lines).replace("\n", `${info}\n`)
}
