import { formatOf } from "./fileTypes.ts"

const unquoted = (word: string): string => /^(["'])(.*)\1$/s.exec(word)?.[2] ?? word

/** The word without the padding and quotes that were not meant as part of it. */
export const cleanWord = (typed: string): string => unquoted(typed.trim())

/** What a clean word may name, the likeliest first: agents' prompts write `@file`, and npm writes `@scope/`. */
export const readingsOf = (word: string): ReadonlyArray<string> =>
  (word.startsWith("@") ? [unquoted(word.slice(1)), word] : [word]).filter((reading) => reading !== "")

export const isUrl = (word: string): boolean => /^https?:\/\/\S+$/i.test(word)

export const hasSeparator = (word: string): boolean => /[\\/]/.test(word)

export const isPathShaped = (word: string, markdownExtensions: ReadonlyArray<string> = []): boolean =>
  !isUrl(word) && (hasSeparator(word) || /^[~.@]/.test(word) || formatOf(word, markdownExtensions) !== undefined)

/** Expands what a shell would have: `~`, and on Windows the `/c/x` of Git Bash. */
export const expandPath = (word: string, system: { readonly home: string; readonly platform: string }): string => {
  const windows = system.platform === "win32"
  if ((windows ? /^~([\\/]|$)/ : /^~(\/|$)/).test(word)) return system.home + word.slice(1)
  return windows ? word.replace(/^\/([a-z])(?:\/|$)/i, (_, drive: string) => `${drive.toUpperCase()}:/`) : word
}

/** The form in which the search compares names. */
export const folded = (name: string): string => name.normalize("NFC").toLowerCase()
