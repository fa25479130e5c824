import * as Schema from "../Schema.ts"
import { oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export class BadHookEvent extends Tagged("BadHookEvent", { reason: Schema.String }) {
  override get message(): string {
    return `Failed to parse hook event from stdin: ${this.reason}`
  }
}

export class NoPlan extends Tagged("NoPlan", { source: Schema.Literal("hook", "tool") }) {
  override get message(): string {
    return this.source === "hook" ? "No plan content in hook event" : "The plan is empty."
  }
}

export class PlanNotRead extends Tagged("PlanNotRead", {
  word: Schema.String,
  reason: Schema.Literal("missing", "empty")
}) {
  override get message(): string {
    return this.reason === "empty"
      ? `The plan is empty: ${oneLine(this.word)}`
      : `Plan file not found: ${oneLine(this.word)}\n--plan takes a file, or the word none.`
  }
}
