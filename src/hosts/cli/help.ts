import * as Command from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import {
  type Call,
  COMMANDS,
  type CommandName,
  declarationOf,
  PUBLIC_COMMANDS,
  usageOf
} from "../../domain/cli/commands.ts"
import { commandOf, linesOf } from "../../domain/cli/declaration.ts"
import { joined } from "../../domain/text/text.ts"
import { print } from "./Streams.ts"

const table = (rows: ReadonlyArray<readonly [string, string]>): string => {
  const width = Math.max(...rows.map(([left]) => left.length))
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n")
}

const examplesOf = (...names: ReadonlyArray<CommandName>): string =>
  [
    "Examples:",
    ...names.flatMap((name) => COMMANDS[name].examples.map((rest) => `  plannotator ${name} ${rest}`))
  ].join("\n")

const TAGLINE = "Plannotator: mark up an agent's work in the browser, and send the feedback straight back."

export const ORIENTATION = [
  TAGLINE,
  examplesOf("annotate"),
  "`plannotator setup` wires it into your agents. `plannotator --help` lists every command."
].join("\n\n")

const overview = (): string =>
  [
    TAGLINE,
    "Usage: plannotator <command> [flags]",
    `Commands:\n${table(PUBLIC_COMMANDS.map((name) => [usageOf(name), COMMANDS[name].about]))}`,
    examplesOf("annotate", "review", "wait"),
    "`plannotator <command> --help` lists a command's flags. `plannotator --version` prints the version."
  ].join("\n\n")

const flagRow = (option: Options.Options<unknown>): readonly [string, string] => {
  const [usage = "", _typeOfValue, about = ""] = linesOf(Options.getHelp(option))
  return [usage.replace(/ .*\|.*/, " choice").replace(/ (.+)/, " <$1>"), about]
}

export const helpFor = (name: CommandName | undefined): string => {
  if (name === undefined) return overview()
  const { about, flags, examples } = declarationOf(name)
  const rows = Object.values(flags).map(flagRow)
  return joined("\n\n", [
    `Usage: plannotator ${usageOf(name)}`,
    `${about}.`,
    rows.length > 0 && `Flags:\n${table(rows)}`,
    examples.length > 0 && examplesOf(name)
  ])
}

/** The library offers flags of its own, which our check refuses, and gets dashes and choices wrong for bash. */
const mended = (script: string): string =>
  script
    .replace(/ --(completions|log-level|wizard)(?=[ "])/g, "")
    .replace(/^.*(--|-l )(completions|log-level|wizard)\b.*\n/gm, "")
    .replace(/(plannotator,\w+)__/g, "$1-")
    .replace(/(?<=compgen -W ")[\w,-]+/g, (choices) => choices.replaceAll(",", " "))

export const completions = ({ shell }: Call<"completions">) => {
  const write = { bash: Command.getBashCompletions, fish: Command.getFishCompletions, zsh: Command.getZshCompletions }[
    shell
  ]
  const named = PUBLIC_COMMANDS.map((name) => commandOf(name, COMMANDS[name]))
  const all = Command.withSubcommands(Command.make("plannotator"), [
    commandOf("last", COMMANDS["annotate-last"]),
    ...named
  ])
  return Effect.flatMap(write(all, "plannotator"), (lines) => print(mended(lines.join("\n"))))
}
