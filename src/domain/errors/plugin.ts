import * as Schema from "../Schema.ts"
import { oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export class InvalidCall extends Tagged("InvalidCall", { reason: Schema.String }) {
  override get message(): string {
    return `Invalid plannotator call: ${oneLine(this.reason)}`
  }
}

export class NotInConversation extends Tagged("NotInConversation", {
  id: Schema.String
}) {
  override get message(): string {
    return `This conversation has no review ${oneLine(this.id)}. The action "list" shows those that it has.`
  }
}

export class CliFailed extends Tagged("CliFailed", { reason: Schema.String }) {
  override get message(): string {
    return `The \`plannotator\` command could not be run: ${oneLine(this.reason)}\nIt has to be on the agent's PATH, in the same version as the plugin. \`plannotator doctor\` checks both.`
  }
}

export class HostFailed extends Tagged("HostFailed", {
  doing: Schema.String,
  reason: Schema.String
}) {
  override get message(): string {
    return `The agent host could not ${this.doing}: ${oneLine(this.reason)}`
  }
}

export const pluginErrors = [InvalidCall, NotInConversation, CliFailed, HostFailed] as const
