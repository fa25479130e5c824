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
    return `The \`plannotator\` command could not be run: ${oneLine(this.reason)}\nIt has to be installed, in the same version as the plugin. Restart the agent after an upgrade. \`plannotator doctor\` checks the rest.`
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

export class NoWorkingFolder extends Tagged("NoWorkingFolder", {
  startedIn: Schema.String,
  roots: Schema.Array(Schema.String)
}) {
  override get message(): string {
    const cause =
      this.roots.length > 1
        ? `The client has several folders open: ${oneLine(this.roots.join(", "))}.`
        : `Plannotator was started in ${oneLine(this.startedIn)}, which is no project, and the client names none.`
    return `${cause} Nothing was searched or opened. Call again with "cwd", the absolute path of the project's folder.`
  }
}

export class CallTooSlow extends Tagged("CallTooSlow", { seconds: Schema.Number }) {
  override get message(): string {
    return `The call was given up after ${this.seconds} seconds. The action "list" shows what is open. In a shell, \`plannotator\` has no such limit.`
  }
}

export const pluginErrors = [
  NoWorkingFolder,
  CallTooSlow,
  InvalidCall,
  NotInConversation,
  CliFailed,
  HostFailed
] as const
