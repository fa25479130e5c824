// Everything but tab and line feed that a terminal would act on, and the marks that reorder a line.
const ACTIVE = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`

/** Text that a terminal will show and not obey. */
export const inert = (text: string): string => text.replace(ACTIVE, escaped)

/** A name that stays on its line, so that it cannot pose as a line of ours. A URL in it loses its credentials. */
export const oneLine = (name: string): string =>
  inert(name)
    .replace(/(https?:\/\/)[^\s/?#]*@/gi, "$1")
    .replaceAll("\n", "\\n")

/** The first use of a locale loads its data, which most counts can do without. */
export const numeral = (count: number): string => (count < 1000 ? String(count) : count.toLocaleString("en"))

export const plural = (count: number, noun: string): string => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

export const indented = (names: ReadonlyArray<string>): string => names.map((name) => `  ${oneLine(name)}`).join("\n")

/** Joins the parts that are present. */
export const joined = (separator: string, parts: ReadonlyArray<string | false | undefined>): string =>
  parts.filter(Boolean).join(separator)

/** A Markdown fence that nothing in `text` can close. */
export const fenced = (text: string): string => {
  const longest = (text.match(/`+/g) ?? []).reduce((most: number, run) => Math.max(most, run.length), 2)
  const fence = "`".repeat(longest + 1)
  return `${fence}\n${text}\n${fence}`
}

/** The first few of a list that may be long. */
export const some = (names: ReadonlyArray<string>): string =>
  names.slice(0, 10).join(", ") + (names.length > 10 ? ", …" : "")

/** One word of a command that somebody may copy into a shell. */
export const forShell = (word: string): string =>
  /^[\p{L}\p{N}_@%+:,./-][\p{L}\p{M}\p{N}_@%+:,./=~-]*$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`

/** What was thrown, in words. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** Cuts a text into words, runs of white space or of hidden text, and single marks. Nothing is left out. */
export const wordsAndGaps = (text: string): Array<string> =>
  text.match(/[\p{L}\p{M}\p{N}_]+|\s+|[\u{e0000}-\u{e007f}]+|./gsu) ?? []
