import * as Options from "@effect/cli/Options"
import * as Either from "effect/Either"
import { StrictMisuse } from "../errors/gate.ts"
import { InvalidValue, MissingValue, RepeatedFlag, UnknownCommand, UnknownFlag } from "../errors/usage.ts"
import { isPathShaped, isUrl } from "../targets/words.ts"
import { nearestFlag, nearNames } from "../text/nearest.ts"
import { forShell } from "../text/text.ts"
import { COMMAND_NAMES, type CommandName, declarationOf, flagsOf, PUBLIC_COMMANDS } from "./commands.ts"

// The check in front of `@effect/cli`. Left to itself, that lets `--gate no thanks` turn the gate off, takes an unknown
// or repeated flag for a word, and obeys `--wizard` and `--version` anywhere.

export type Invocation =
  | { readonly kind: "command"; readonly command: CommandName; readonly rest: ReadonlyArray<string> }
  | { readonly kind: "help"; readonly command: CommandName | undefined }
  | { readonly kind: "version" | "bare" }

const flagPart = (argv: ReadonlyArray<string>): ReadonlyArray<string> =>
  argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv

/** Needs no parse, since a command line too broken to parse must still exit 2 when it was meant as a strict gate. */
export const hasStrictFlag = (argv: ReadonlyArray<string>): boolean =>
  flagPart(argv).some((word) => /^--(require-approval|result-file)(=|$)/.test(word))

export const isMachineRead = (argv: ReadonlyArray<string>): boolean =>
  flagPart(argv).some((word) => word === "--json" || word === "--hook")

const commandNamed = (word: string | undefined): CommandName | undefined =>
  COMMAND_NAMES.find((name) => word !== undefined && (name === word || declarationOf(name).alias === word))

const takesValue = (command: CommandName, flag = ""): boolean => {
  const option = flagsOf(command).includes(flag) && declarationOf(command).flags[flag.slice(2)]
  return option ? !Options.isBool(option) : false
}

/** Finds the command. Flags may stand before it, so it is the first word that is neither a flag nor a flag's value. */
export const readInvocation = (
  argv: ReadonlyArray<string>
): Either.Either<Invocation, UnknownCommand | StrictMisuse> => {
  if (argv.length === 0) return Either.right({ kind: "bare" })
  const flagged = flagPart(argv)
  const index = flagged.findIndex(
    (word, at) => !word.startsWith("-") && !COMMAND_NAMES.some((name) => takesValue(name, flagged[at - 1]))
  )
  const word = flagged[index] ?? argv.join(" ")
  const command = commandNamed(word)
  if (flagged.includes("--help") || flagged.includes("-h")) return Either.right({ kind: "help", command })
  if (command !== "annotate" && hasStrictFlag(argv)) return Either.left(new StrictMisuse({ rule: "annotate-only" }))
  if (argv[0] === "--version" && !hasStrictFlag(argv)) return Either.right({ kind: "version" })
  if (word === "help") return Either.right({ kind: "help", command: commandNamed(flagged[index + 1]) })
  if (command) return Either.right({ kind: "command", command, rest: argv.toSpliced(index, 1) })
  const isTarget = isUrl(word) || isPathShaped(word)
  const suggestion = isTarget
    ? `annotate ${forShell(word)}`
    : (nearNames(word, PUBLIC_COMMANDS)[0] ?? "annotate <file>")
  return Either.left(new UnknownCommand({ word, suggestion }))
}

export interface Separated {
  /** Each flag, followed by its value if it takes one. */
  readonly flags: ReadonlyArray<readonly [flag: string, ...value: ReadonlyArray<string>]>
  readonly words: ReadonlyArray<string>
}

/** Separates a command's flags from its words. No word is swallowed, and no flag passes as a word. */
export const separate = (
  command: CommandName,
  argv: ReadonlyArray<string>
): Either.Either<Separated, UnknownFlag | RepeatedFlag | MissingValue | InvalidValue> => {
  const { takesText = false, defaultNumbers } = declarationOf(command)
  const isText = (word: string): boolean => takesText && /^[^=]*\s/.test(word)
  const flags: Array<Separated["flags"][number]> = []
  const words: Array<string> = []
  const rest = [...argv]
  for (let word = rest.shift(); word !== undefined && word !== "--"; word = rest.shift()) {
    if (!word.startsWith("-") || isText(word)) {
      words.push(word)
      continue
    }
    const [, flag = "", attached] = /^([^=]+)(?:=(.*))?$/s.exec(word) ?? []
    if (!flagsOf(command).includes(flag))
      return Either.left(
        new UnknownFlag({ command, flag: word, nearest: nearestFlag(word, [...flagsOf(command), "--help"]) })
      )
    if (flags.some(([earlier]) => earlier === flag)) return Either.left(new RepeatedFlag({ flag }))
    if (!takesValue(command, flag)) {
      if (attached !== undefined)
        return Either.left(new InvalidValue({ setting: flag, value: attached, expected: "no value" }))
      flags.push([flag])
      continue
    }
    const leftOut = /^\d+$/.test(rest[0] ?? "") ? undefined : defaultNumbers?.[flag.slice(2)]
    const value = attached ?? leftOut ?? rest.shift()
    if (!value || (value.startsWith("--") && !isText(value) && !(takesText && attached)))
      return Either.left(new MissingValue({ flag }))
    flags.push([flag, value])
  }
  return Either.right({ flags, words: [...words, ...rest] })
}
