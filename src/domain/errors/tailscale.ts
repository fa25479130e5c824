import * as Schema from "../Schema.ts"
import { oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export class TailscaleFailed extends Tagged("TailscaleFailed", {
  /** Absent when there is no program to say anything. */
  said: Schema.optional(Schema.String)
}) {
  override get message(): string {
    return this.said === undefined
      ? "`tailscale` is not on the PATH. Install it from https://tailscale.com/download, or leave out --tailscale."
      : `\`tailscale serve\` could not publish the review: ${oneLine(this.said.replace(/\s+/g, " ").trim())}`
  }
}
