import { withoutReturn } from "./patchHunks.ts"

interface Said {
  readonly author: string
  readonly message: string
  /** The mail that introduces a series, and is no commit. */
  readonly isCover?: boolean
}

const MAIL_START = /^From [0-9a-f]{40,64} /

const linesFrom = (lines: ReadonlyArray<string>, start: number, isPart: (line: string) => boolean) => {
  let end = start
  while (end < lines.length && isPart(withoutReturn(lines[end]))) end++
  return lines.slice(start, end).map(withoutReturn)
}

/** Git writes a header that is not ASCII as Q-encoded words. */
const decodedWords = (value: string): string =>
  value.replace(/=\?UTF-8\?q\?([^?]*)\?=(?:\s+(?==\?))?/gi, (_, word: string) => {
    const bytes = [...word.replaceAll("_", " ").matchAll(/=(\w\w)|./g)].map(([character, hex]) =>
      hex ? Number.parseInt(hex, 16) : character.charCodeAt(0)
    )
    return new TextDecoder().decode(Uint8Array.from(bytes))
  })

const header = (headers: ReadonlyArray<string>, name: string): string =>
  headers
    .join("\n")
    .replace(/\n[ \t]+/g, " ")
    .split("\n")
    .find((line) => line.startsWith(`${name}:`))
    ?.slice(name.length + 1)
    .trim() ?? ""

const nameIn = (address: string): string => address.replace(/\s*<[^<]*>$/, "").replace(/^"(.*)"$/, "$1")

const inMail = (lines: ReadonlyArray<string>, start: number): Said => {
  const headers = linesFrom(lines, start, (line) => line !== "")
  const rest = linesFrom(lines, start + headers.length, (line) => !/^diff --git /.test(line) && !MAIL_START.test(line))
  // A message may have such a line of its own. The last one comes before the counts of changes, or the signature.
  const end = rest.includes("---") ? rest.lastIndexOf("---") : rest.lastIndexOf("-- ")
  const [, tag = "", subject] = /^(\[[^\]]*\] *)?(.*)$/s.exec(decodedWords(header(headers, "Subject"))) ?? []
  return {
    author: nameIn(decodedWords(header(headers, "From"))),
    message: [subject, ...(end < 0 ? rest : rest.slice(0, end))].join("\n").trim(),
    isCover: /\b0+\/\d+\]/.test(tag)
  }
}

const inLog = (lines: ReadonlyArray<string>, start: number): Said => {
  const headers = linesFrom(lines, start, (line) => line !== "" && !line.startsWith("diff "))
  // An editor or a mail program may have trimmed the indent of an empty line.
  const body = linesFrom(lines, start + headers.length, (line) => line === "" || line.startsWith("    "))
  const message = body.map((line) => line.slice(4)).join("\n")
  return { author: nameIn(header(headers, "Author")), message: message.trim() }
}

/** What is said of the commit whose id is on that line: by `format-patch`, `log`, or `log --oneline`. */
export const readMessage = (lines: ReadonlyArray<string>, at: number): Said => {
  const first = withoutReturn(lines[at])
  if (first.startsWith("From ")) return inMail(lines, at + 1)
  return first.startsWith("commit ") ? inLog(lines, at + 1) : { author: "", message: first.replace(/^\w+ ?/, "") }
}
