import * as Schema from "../Schema.ts"
import { oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

/** A question for someone whom this review cannot ask. */
export class NoAnswerer extends Tagged("NoAnswerer", { answerer: Schema.String }) {
  override get message(): string {
    return `This review can no longer ask ${oneLine(this.answerer)}. Reload the page to see who can answer.`
  }
}

export class SecretSelected extends Tagged("SecretSelected", { path: Schema.String }) {
  override get message(): string {
    return `Nothing was sent: ${oneLine(this.path)} may hold secrets, so its text never goes to a model. Ask without a selection.`
  }
}
