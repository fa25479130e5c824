import * as Schema from "../Schema.ts"
import { oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export class ReviewNotFound extends Tagged("ReviewNotFound", { id: Schema.String }) {
  override get message(): string {
    return `No such review: ${oneLine(this.id)}\n\`plannotator sessions --all\` lists the stored ones.`
  }
}

export class ReviewDamaged extends Tagged("ReviewDamaged", {
  id: Schema.String,
  path: Schema.String,
  line: Schema.Number
}) {
  override get message(): string {
    return `Review ${this.id} is damaged at line ${this.line} of ${oneLine(this.path)}. The file was left as it is, and its comments can be read there.`
  }
}

export class NewerFormat extends Tagged("NewerFormat", {
  id: Schema.String,
  format: Schema.Number
}) {
  override get message(): string {
    return `Review ${this.id} was stored by a newer Plannotator (format ${this.format}) and was left as it is. Upgrade to open it.`
  }
}

export class ReviewEnded extends Tagged("ReviewEnded", { id: Schema.String }) {
  override get message(): string {
    return `Review ${this.id} has ended, so it takes no more comments.`
  }
}

/** A page acted on something other than what the server now holds. */
export class OutOfDate extends Tagged("OutOfDate", {
  changed: Schema.Literal("content", "request", "comment", "blocking")
}) {
  override get message(): string {
    return {
      content: "The content changed after you opened it. Look at the change, then decide again.",
      request: "The agent has asked again since this page loaded. Look again, then decide.",
      comment: "That comment, or the text that it points at, is not in this review.",
      blocking: "A blocking thread is open that this page did not show yet. Look at it, then decide again."
    }[this.changed]
  }
}

export class CommentChanged extends Tagged("CommentChanged", {}) {
  override get message(): string {
    return "That comment was sent or changed in another tab, so it stays as it is."
  }
}

export class OutsideReview extends Tagged("OutsideReview", { reference: Schema.String }) {
  override get message(): string {
    return `Cannot open ${oneLine(this.reference)}: it is missing, hidden, or outside the repository or folder under review.`
  }
}

const MOST_FILE_MEGABYTES = 2

export const MOST_FILE_BYTES = MOST_FILE_MEGABYTES * 1024 * 1024

export class NotInProject extends Tagged("NotInProject", {
  path: Schema.String,
  reason: Schema.Literal("absent", "secret", "large", "binary")
}) {
  override get message(): string {
    const why = {
      absent: "it is missing, ignored or outside the project, or it may hold secrets",
      secret: "it holds a private key",
      large: `it is larger than ${MOST_FILE_MEGABYTES}MB`,
      binary: "it is not UTF-8 text"
    }
    return `Cannot show ${oneLine(this.path)}: ${why[this.reason]}.`
  }
}

export class WriteFailed extends Tagged("WriteFailed", {
  path: Schema.String,
  reason: Schema.String
}) {
  override get message(): string {
    return `Cannot write to ${oneLine(this.path)}: ${oneLine(this.reason)}`
  }
}

export class WaitTimedOut extends Tagged("WaitTimedOut", {
  id: Schema.String,
  seconds: Schema.Number,
  isServerSilent: Schema.optional(Schema.Boolean)
}) {
  override get message(): string {
    const silence = this.isServerSilent
      ? " The server does not answer. If it stays so, `plannotator stop` ends it."
      : ""
    return `No verdict on ${this.id} within ${this.seconds} s.${silence} The review is still open: \`plannotator wait ${this.id}\` goes on waiting.`
  }
}

export const reviewErrors = [
  ReviewNotFound,
  ReviewDamaged,
  NewerFormat,
  ReviewEnded,
  OutOfDate,
  CommentChanged,
  OutsideReview,
  NotInProject,
  WriteFailed,
  WaitTimedOut
] as const
