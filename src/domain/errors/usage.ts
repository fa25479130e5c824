import * as Schema from "../Schema.ts"
import { joined, oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export const unknownFlagLine = (flag: string, nearest: string | undefined): string =>
  joined(" ", [`Unknown flag ${oneLine(flag)}.`, nearest && nearest !== flag && `Did you mean ${nearest}?`])

export class UnknownCommand extends Tagged("UnknownCommand", {
  word: Schema.String,
  suggestion: Schema.String
}) {
  override get message(): string {
    return `Unknown command: ${oneLine(this.word)}\nDid you mean \`plannotator ${oneLine(this.suggestion)}\`? \`plannotator --help\` lists the commands.`
  }
}

export class UnknownFlag extends Tagged("UnknownFlag", {
  command: Schema.String,
  flag: Schema.String,
  nearest: Schema.optional(Schema.String)
}) {
  override get message(): string {
    return joined("\n", [
      this.command === "annotate" && `File not found: ${oneLine(this.flag)}`,
      this.command === "review" && `Unknown review option: ${oneLine(this.flag)}`,
      unknownFlagLine(this.flag, this.nearest)
    ])
  }
}

export class RepeatedFlag extends Tagged("RepeatedFlag", { flag: Schema.String }) {
  override get message(): string {
    return `${this.flag} may only be specified once`
  }
}

export class MissingValue extends Tagged("MissingValue", { flag: Schema.String }) {
  override get message(): string {
    return `Missing value for ${this.flag}`
  }
}

/** A flag, variable or argument holds something that it cannot. */
export class InvalidValue extends Tagged("InvalidValue", {
  setting: Schema.String,
  value: Schema.String,
  expected: Schema.String
}) {
  override get message(): string {
    return `Invalid value for ${this.setting}: "${oneLine(this.value)}". Expected ${this.expected}.`
  }
}

export class FlagConflict extends Tagged("FlagConflict", {
  first: Schema.String,
  second: Schema.String
}) {
  override get message(): string {
    return `${this.first} and ${this.second} are mutually exclusive`
  }
}

export class WrongArguments extends Tagged("WrongArguments", { usage: Schema.String }) {
  override get message(): string {
    return `Usage: plannotator ${this.usage}\nAdd --help for the flags and some examples.`
  }
}

export class BrokenConfig extends Tagged("BrokenConfig", {
  path: Schema.String,
  reason: Schema.String
}) {
  override get message(): string {
    return `Cannot use the settings in ${oneLine(this.path)}: ${oneLine(this.reason)}\nFix or remove that file; it was left as it is.`
  }
}

export const usageErrors = [
  UnknownCommand,
  UnknownFlag,
  RepeatedFlag,
  MissingValue,
  InvalidValue,
  FlagConflict,
  WrongArguments,
  BrokenConfig
] as const
