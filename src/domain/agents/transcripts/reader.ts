import * as Option from "effect/Option"
import * as Schema from "../../Schema.ts"

/** A reader of JSON lines. The last may be half written, so a line that does not fit is passed over. */
export const jsonLinesOf = <A, I>(schema: Schema.Schema<A, I>): ((jsonLines: string) => ReadonlyArray<A>) => {
  const decode = Schema.decodeOption(Schema.parseJson(schema))
  return (jsonLines) => jsonLines.split(/[\r\n]+/).flatMap((line) => Option.toArray(decode(line)))
}

export const Text = Schema.optionalWith(Schema.String, { nullable: true })

export interface Step {
  readonly by: "person" | "agent" | "tool call"
  readonly text: string
}

const LAST = /plannotator[- ](?:annotate-)?last\b/

/** The agent's messages, without what it said between being asked for `plannotator-last` and running it. */
export const messagesIn = (steps: ReadonlyArray<Step>): ReadonlyArray<string> => {
  let isPreamble = false
  return steps.flatMap(({ by, text }) => {
    if (by === "person") isPreamble = LAST.test(text)
    if (by === "tool call" && /plannotator (?:annotate-)?last\b/.test(text)) isPreamble = false
    return by === "agent" && !isPreamble && text.trim() !== "" ? [text] : []
  })
}
