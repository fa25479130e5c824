import * as Schema from "../Schema.ts"
import { oneLine, some } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

const STRICT_RULES = {
  "annotate-only": "are only valid with annotate",
  "gate-and-json": "require --gate --json",
  "no-hook": "cannot be used with --hook",
  "must-wait": "cannot be used with --no-wait"
} as const

export class StrictMisuse extends Tagged("StrictMisuse", {
  rule: Schema.Literal("annotate-only", "gate-and-json", "no-hook", "must-wait")
}) {
  override get message(): string {
    return `--require-approval and --result-file ${STRICT_RULES[this.rule]}`
  }
}

export class OneTargetOnly extends Tagged("OneTargetOnly", {
  words: Schema.Array(Schema.String)
}) {
  override get message(): string {
    return `A strict gate takes one target, or the paths of several files, and no other words. It got: ${oneLine(this.words.join(" "))}`
  }
}

export class ResultFileExists extends Tagged("ResultFileExists", {
  path: Schema.String
}) {
  override get message(): string {
    return `Result file already exists: ${oneLine(this.path)}`
  }
}

export class ResultFolderMissing extends Tagged("ResultFolderMissing", {
  folder: Schema.String
}) {
  override get message(): string {
    return `Result file parent does not exist: ${oneLine(this.folder)}`
  }
}

/** The approval was for other content than the file now holds. */
export class ApprovalOutdated extends Tagged("ApprovalOutdated", {
  id: Schema.String,
  paths: Schema.Array(Schema.String),
  /** Why it cannot be told whether they changed. */
  unchecked: Schema.optional(Schema.String),
  notes: Schema.String
}) {
  override get message(): string {
    const notes = this.notes && `\n\nThe notes that came with the approval:\n\n${this.notes}`
    const what =
      this.unchecked === undefined
        ? "changed afterwards, so the approval no longer holds. Open a new review."
        : `could not be checked for changes since: ${oneLine(this.unchecked)}. Try \`plannotator wait ${this.id}\` again, or open a new review.`
    return `Review ${this.id} was approved, but ${oneLine(some(this.paths))} ${what}${notes}`
  }
}

export const gateErrors = [
  StrictMisuse,
  OneTargetOnly,
  ResultFileExists,
  ResultFolderMissing,
  ApprovalOutdated
] as const
