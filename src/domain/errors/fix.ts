import * as Schema from "../Schema.ts"
import { baseName } from "../text/baseName.ts"
import { inert, oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

const Hindrance = Schema.Struct({
  reason: Schema.Literal(
    "notTarget",
    "changed",
    "textChanged",
    "told",
    "notText",
    "character",
    "notKept",
    "readOnly",
    "linked"
  ),
  encoding: Schema.optional(Schema.String),
  character: Schema.optional(Schema.String)
})

/** Why a file was left as it is. */
export type Hindrance = typeof Hindrance.Type

const named = (character = ""): string =>
  `“${inert(character)}” (U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")})`

/** The person's own edit, or its undoing, was refused. */
export class NotWritten extends Tagged("NotWritten", { path: Schema.String, ...Hindrance.fields }) {
  override get message(): string {
    const why: Record<Hindrance["reason"], string> = {
      notTarget: "it is not a file that this review can write",
      changed: "it has changed since it was shown",
      textChanged: "that text has changed since",
      told: "the agent has been told of that edit",
      notText: `it is not ${this.encoding} text throughout`,
      character: `${this.encoding} text cannot hold ${named(this.character)}`,
      notKept: "the edit would change more than that text",
      readOnly: "it is read-only",
      linked: "it has other hard links, which would keep the old text"
    }
    return `Nothing was written to ${oneLine(baseName(this.path))}: ${why[this.reason]}.`
  }
}
