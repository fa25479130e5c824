/** `#3`, but not the end of `page#3`, `&#3;` or `#3b82f6`. Splitting on it puts each number between two texts. */
export const THREAD_MENTION = /(?<![\w&/#])#([1-9]\d*)(?!\w)/

const FILE_MENTION = /(?<![^\s([])@([^\s@`]*)$/

/** The letters after an `@` that starts the word before the caret. */
export const lettersAfterAt = (beforeCaret: string): string | undefined =>
  FILE_MENTION.exec(beforeCaret.slice(-300))?.[1]

export const fileMention = (path: string): string => (/\s/.test(path) ? `@"${path}" ` : `@${path} `)
