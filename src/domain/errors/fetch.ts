import * as Schema from "../Schema.ts"
import { oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export class FetchFailed extends Tagged("FetchFailed", { reason: Schema.String }) {
  override get message(): string {
    return `Failed to fetch URL: ${oneLine(this.reason)}`
  }
}

export class NotChecked extends Tagged("NotChecked", { url: Schema.String, reason: Schema.String }) {
  override get message(): string {
    return `${oneLine(this.url)} could not be checked for changes, so it cannot be approved: ${oneLine(this.reason)}. Try again, or run the command again.`
  }
}
