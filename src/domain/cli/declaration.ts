import type * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import type { HelpDoc } from "@effect/cli/HelpDoc"
import type { Span } from "@effect/cli/HelpDoc/Span"
import * as Options from "@effect/cli/Options"
import * as Option from "effect/Option"

export interface Declaration<Flags extends AnyFlags = AnyFlags, Words extends AnyWords = AnyWords> {
  readonly about: string
  /** Each key is the flag's name. */
  readonly flags: Flags
  readonly words: Words
  readonly examples: ReadonlyArray<string>
  /** Its words and values are sentences, which may start with a dash, as a list does. */
  readonly takesText?: true
  /** Flags whose number may be left out, and the number that is then meant. */
  readonly defaultNumbers?: Readonly<Record<string, string>>
  readonly alias?: string
  /** Not part of the public command line, so it is left out of the help and the completions. */
  readonly internal?: true
}

type AnyFlags = Readonly<Record<string, Options.Options<unknown>>>
type AnyWords = Readonly<Record<string, Args.Args<unknown>>>

export const toggle = (name: string, about: string): Options.Options<boolean> =>
  Options.withDescription(Options.boolean(name), about)

/** A flag that takes a value, which the help calls `placeholder`. */
export const valued = <A>(option: Options.Options<A>, placeholder: string, about: string) =>
  option.pipe(
    Options.withPseudoName(placeholder),
    Options.withDescription(about),
    Options.optional,
    Options.map(Option.getOrUndefined)
  )

export const commandOf = (name: string, { about, flags, words }: Declaration) =>
  Command.withDescription(Command.make(name, { ...flags, ...words }), about)

const textOf = (span: Span): string =>
  span._tag === "Sequence"
    ? textOf(span.left) + textOf(span.right)
    : typeof span.value === "string"
      ? span.value
      : textOf(span.value)

/** The library's help or error as plain lines. Its own rendering has colour codes, and five lines for each flag. */
export const linesOf = (doc: HelpDoc): ReadonlyArray<string> => {
  if (doc._tag === "Sequence") return [...linesOf(doc.left), ...linesOf(doc.right)]
  if (doc._tag === "DescriptionList") return doc.definitions.flatMap(([term, text]) => [textOf(term), ...linesOf(text)])
  return doc._tag === "Paragraph" ? [textOf(doc.value)] : []
}
