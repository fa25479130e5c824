import * as Schema from "../Schema.ts"
import { indented, oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export class ThreadNotFound extends Tagged("ThreadNotFound", {
  id: Schema.String,
  thread: Schema.String,
  isAmongSeveral: Schema.optional(Schema.Boolean)
}) {
  override get message(): string {
    return `No such thread in ${this.id}: ${oneLine(this.thread)}\n\`plannotator comments ${this.id}\` lists them.${this.isAmongSeveral ? " None of the replies was added." : ""}`
  }
}

export class NothingWritten extends Tagged("NothingWritten", {}) {
  override get message(): string {
    return "The text is empty, so nothing was added."
  }
}

/** With no `path`, the review has several files and none was named. */
export class NotInReview extends Tagged("NotInReview", {
  path: Schema.optional(Schema.String),
  files: Schema.Array(Schema.String)
}) {
  override get message(): string {
    const cause = this.path === undefined ? "Say which file with --path." : `Not in this review: ${oneLine(this.path)}`
    return this.files.length > 0 ? `${cause}\nIts files include:\n${indented(this.files)}` : cause
  }
}

export class LineNotFound extends Tagged("LineNotFound", {
  path: Schema.String,
  line: Schema.Number,
  lines: Schema.Number
}) {
  override get message(): string {
    return this.line > this.lines
      ? `No line ${this.line} in ${oneLine(this.path)}: its last line is ${this.lines}.`
      : `Line ${this.line} of ${oneLine(this.path)} has no text to comment on.`
  }
}

/** `found` holds the lines on which the quote does start. */
export class QuoteNotPlaced extends Tagged("QuoteNotPlaced", {
  path: Schema.String,
  quote: Schema.String,
  line: Schema.optional(Schema.Number),
  found: Schema.Array(Schema.Number)
}) {
  override get message(): string {
    const [quote, path] = [`"${oneLine(this.quote.slice(0, 200))}"`, oneLine(this.path)]
    const lines = [...new Set(this.found)]
    const where = `${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}`
    if (lines.length === 0) return `Quote not found in ${path}: ${quote}\nIt must match the source text exactly.`
    if (this.line !== undefined && !lines.includes(this.line))
      return `Quote not found on line ${this.line} of ${path}: ${quote}\nIt starts on ${where}.`
    const remedy =
      this.line === undefined && lines.length > 1 ? "Add --line, or quote more." : "Quote more of the text."
    return `Ambiguous quote in ${path}: ${quote} occurs more than once, on ${where}. ${remedy}`
  }
}

export const threadErrors = [ThreadNotFound, NothingWritten, NotInReview, LineNotFound, QuoteNotPlaced] as const
