// One piece of a word: single-quoted, double-quoted, escaped, or plain. Whatever a shell would act on matches none.
const PIECE = /'([^']*)'|"((?:[^"\\$`]|\\.)*)"|\\(.)|([^ \t'"\\$`;&|<>()*?[{}]+)/gy

const wordAt = (text: string): { readonly word: string; readonly length: number } => {
  const pieces = [...text.matchAll(PIECE)]
  return {
    word: pieces
      .map(([, single, double, escaped, plain]) => single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? plain)
      .join(""),
    length: pieces.reduce((sum, [piece]) => sum + piece.length, 0)
  }
}

// A comment; a `~` other than plain `~` or `~/`; bash's `~` after the `=` of a name; zsh's `=program`.
const SPECIAL_START = /^(#|~(?!\/|$)|\w+\+?=(.*:)?~|=.)/

/** The words of one simple command in which a shell would expand nothing but a leading `~`. Else nothing. */
export const shellWords = (command: string): ReadonlyArray<string> | undefined => {
  if (/[\n\r\0]/.test(command.replace(/^[ \t\n]+|(?<![ \t\n\\])[ \t\n]+$/g, ""))) return undefined
  const words: Array<string> = []
  const skipSpace = (text: string): string => text.replace(/^[ \t\n]+/, "")
  for (let rest = skipSpace(command).replace(/\n[ \t\n]*$/, ""); rest !== ""; ) {
    const { word, length } = wordAt(rest)
    const typed = rest.slice(0, length)
    if (length === 0 || SPECIAL_START.test(typed) || /^[^ \t]/.test(rest.slice(length))) return undefined
    words.push(word)
    rest = skipSpace(rest.slice(length))
  }
  return words
}
