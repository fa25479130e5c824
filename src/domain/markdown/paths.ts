import type { StateInline } from "markdown-it"

// Agents write paths, globs and names without backticks. Where Markdown would eat a part of one, it stays as written.

const LONGEST_WORD = 120

/** The characters between the nearest white space and `start`, and those from `end` to the next. */
const around = (text: string, start: number, end: number): readonly [before: string, after: string] => {
  let from = start
  while (from > 0 && start - from < LONGEST_WORD && text.charCodeAt(from - 1) > 32) from--
  let to = end
  while (to - end < LONGEST_WORD && text.charCodeAt(to) > 32) to++
  return [text.slice(from, start), text.slice(end, to)]
}

// A lone backslash before a letter escapes nothing, so whoever wrote this word was not escaping.
const WINDOWS_PATH = /(?<!\\)\\\.?[\p{L}\d]|\b[a-z]:\\(?!\\)/iu

/** Keeps the backslashes of `C:\Users\dev\.cache`. */
export const backslashRule = (state: StateInline, silent: boolean): boolean => {
  if (state.src[state.pos] !== "\\" || !WINDOWS_PATH.test(around(state.src, state.pos, state.pos).join("")))
    return false
  if (!silent) state.pending += "\\"
  state.pos++
  return true
}

const SPECIAL_NAME = "(?:init|main|name|all|file|dict|str|repr|call|enter|exit|future|proto|pycache|tests|mocks)"

/** Each tests what stands before a run of `*` or `_`, the run, and what follows. */
type Shape = readonly [before: RegExp, run: RegExp, after: RegExp]

const ANY = /(?:)/

/** Runs that neither open nor close emphasis. */
const LITERAL: ReadonlyArray<Shape> = [
  // `build/*.o`, `src/**/a`, `test_*.py`
  [/[/\\._-]$/, /\*/, /^(?:\.[\w{*]|\/[\w*.])/],
  // The end of `__init__.py`, `self.__slots__` and `__init__`
  [/[^\W_]$/, /_/, /^(?:\.[a-z]|[/\\](?!_)|\()/],
  [new RegExp(`[/.]__\\w+$|\\b__${SPECIAL_NAME}$`), /^__$/, ANY],
  // `2*3*4`
  [/\d$/, /\*/, /^\d/]
]

/** Runs that may still close emphasis, as the last one in `**src/**` does. */
const NOT_OPENING: ReadonlyArray<Shape> = [
  // `pkg/__init__.py`, `self.__dict__`, `logs/*2024*`, but not `**yes**/**no**`
  [/(?:[a-z\d.~:][/\\]|[a-z\d)][._]|^\/|\/\*+\/)$/i, ANY, ANY],
  // `us-*, eu-*,`
  [/[a-z\d]-$/i, /\*/, /^[,;:)"']/],
  // `*.env*`, `*_test.go`, `**/*.ts`, `**/dist/**`
  [ANY, /^\*$/, /^(?:\.[\w{*]|_\w+\.\w)/],
  [ANY, /\*/, /^\/(?:[^*]*\/)?\*+(?![^\w./,;)])/],
  // `__init__.py`, `__tests__/`, `__enter__()`, `_layout_.tsx`
  [ANY, /_/, /^\w*[^\W_]_+(?:\.[a-z]|[/\\](?!_)|\()/],
  [ANY, /^__$/, new RegExp(`^${SPECIAL_NAME}__\\b`)]
]

/** What a run of emphasis marks may do, given the word that it stands in. */
export const rolesInWord = (text: string, start: number, end: number) => {
  const [before, after] = around(text, start, end)
  const run = text.slice(start, end)
  const fits = (shape: Shape): boolean => shape[1].test(run) && shape[0].test(before) && shape[2].test(after)
  const mayClose = !LITERAL.some(fits)
  return { mayClose, mayOpen: mayClose && !NOT_OPENING.some(fits) }
}
