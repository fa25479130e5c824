import * as Args from "@effect/cli/Args"
import * as CliConfig from "@effect/cli/CliConfig"
import * as Options from "@effect/cli/Options"
import * as Effect from "effect/Effect"
import { DiffType } from "../diff/model.ts"
import { SlashFlagRefused, UnknownDiffType } from "../errors/diff.ts"
import { InvalidValue, RepeatedFlag, WrongArguments } from "../errors/usage.ts"
import { splitSlashText } from "../targets/slash.ts"
import { separate } from "./argv.ts"
import { type Call, type CommandName, declarationOf, type FlagValues, usageOf } from "./commands.ts"
import { linesOf } from "./declaration.ts"

const CONFIG = CliConfig.make({ isCaseSensitive: true })

/** The library parses one flag at a time here, since its errors do not say which flag they are about. */
const parseFlag = (option: Options.Options<unknown>, given: ReadonlyArray<string>) =>
  Effect.mapBoth(Options.processCommandLine(option, given, CONFIG), {
    onSuccess: ([, , value]) => value,
    onFailure: ({ error }) => {
      const [setting = "", value = ""] = given
      const expected = /^Expected (.*)/.exec(linesOf(error).join(" "))?.[1] ?? "a number, such as 2"
      return setting === "--diff-type"
        ? new UnknownDiffType({ value, types: DiffType.literals })
        : new InvalidValue({ setting, value, expected })
    }
  })

/** The typed values of what follows a command's name. */
export const parseCall = Effect.fn(function* <Name extends CommandName>(name: Name, argv: ReadonlyArray<string>) {
  const declared = declarationOf(name)
  const { flags, words } = yield* separate(name, argv)
  const call: Record<string, unknown> = {}
  for (const [key, option] of Object.entries(declared.flags))
    call[key] = yield* parseFlag(option, flags.find(([flag]) => flag === `--${key}`) ?? [])
  const misuse = () => new WrongArguments({ usage: usageOf(name) })
  let left = words
  for (const [key, args] of Object.entries(declared.words))
    [left, call[key]] = yield* Effect.mapError(Args.validate(args, left, CONFIG), misuse)
  return left.length > 0 ? yield* misuse() : (call as Call<Name>)
})

/** What was asked of `review`. */
export type ReviewCall = Partial<FlagValues<"review">> & { readonly words: ReadonlyArray<string> }

/** Reads the raw text after `/plannotator-review`, on top of flags that came another way. */
export const parseReviewText = Effect.fn(function* (text: string, given: Partial<FlagValues<"review">>) {
  const { json: _, words, ...typed } = yield* parseCall("review", splitSlashText(text))
  if (typed["args-stdin"]) return yield* new SlashFlagRefused({ flag: "--args-stdin" })
  if (typed["patch-file"] === "-") return yield* new SlashFlagRefused({ flag: "--patch-file -" })
  const set = Object.entries(typed).filter(([, value]) => value)
  const [repeated] =
    Object.entries(given).find(([name, value]) => typeof value === "string" && set.some(([key]) => key === name)) ?? []
  if (repeated) return yield* new RepeatedFlag({ flag: `--${repeated}` })
  return { ...given, ...Object.fromEntries(set), words } satisfies ReviewCall as ReviewCall
})
