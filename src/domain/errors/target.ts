import * as Schema from "../Schema.ts"
import { indented, joined, numeral, oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"
import { unknownFlagLine } from "./usage.ts"

const Strings = Schema.Array(Schema.String)

export class FileNotFound extends Tagged("FileNotFound", {
  words: Strings,
  near: Strings,
  /** Slash text with a word like `--no-jna` stays whole, and that word is the likely reason why nothing was found. */
  strayFlag: Schema.optional(Schema.Struct({ flag: Schema.String, nearest: Schema.optional(Schema.String) }))
}) {
  override get message(): string {
    const words = this.words.map((word) => oneLine(word) || "(an empty word)").join(", ")
    return joined("\n", [
      `${this.words.length > 1 ? "Files" : "File"} not found: ${words}`,
      this.near.length > 0 && `Did you mean:\n${indented(this.near)}`,
      this.strayFlag && unknownFlagLine(this.strayFlag.flag, this.strayFlag.nearest)
    ])
  }
}

export class AmbiguousName extends Tagged("AmbiguousName", {
  word: Schema.String,
  matches: Strings
}) {
  override get message(): string {
    return `Ambiguous filename "${oneLine(this.word)}" — found ${this.matches.length} matches:\n${indented(this.matches)}`
  }
}

export class Ambiguous extends Tagged("Ambiguous", {
  candidates: Schema.Array(Schema.Struct({ word: Schema.String, resolved: Schema.String }))
}) {
  override get message(): string {
    return [
      "Ambiguous annotate arguments:",
      indented(this.candidates.map(({ word, resolved }) => `${word} -> ${resolved}`)),
      "Name exactly one target. File paths alone, with no other words, open together as one review."
    ].join("\n")
  }
}

export class Handoff extends Tagged("Handoff", { words: Strings, contentFlags: Strings }) {
  override get message(): string {
    return `Could not resolve the arguments to something to annotate: ${oneLine(this.words.join(" "))}\nA file path, a URL or a folder is needed.`
  }

  /** The message for a reader that can act on it. People get the plain one. */
  get forAgent(): string {
    const command = ["plannotator annotate <target>", ...this.contentFlags].join(" ")
    return `${this.message}\n\nIf you are the agent reading this: work out from the conversation which file, URL or folder those words mean, and run \`${command}\` with it. If you cannot tell, ask.`
  }
}

export class SearchCutShort extends Tagged("SearchCutShort", {
  word: Schema.String,
  limit: Schema.Number,
  matches: Strings
}) {
  override get message(): string {
    const cut = `The search stopped at its limit of ${numeral(this.limit)} files and folders, so give the path.`
    return this.matches.length === 0
      ? `File not found: ${oneLine(this.word)}\n${cut}`
      : `Cannot tell whether "${oneLine(this.word)}" names one file. ${cut} Found so far:\n${indented(this.matches)}`
  }
}

export class UnsupportedType extends Tagged("UnsupportedType", {
  extension: Schema.String,
  /** Given when the file is one of several. */
  member: Schema.optional(Schema.String),
  supported: Strings
}) {
  override get message(): string {
    return [
      oneLine(
        joined(" ", ["File type not supported:", this.extension || "(no extension)", this.member && `(${this.member})`])
      ),
      `Supported types: ${this.supported.join(" ")}`,
      "To review source code, use `plannotator review`."
    ].join("\n")
  }
}

export class TooLarge extends Tagged("TooLarge", {
  path: Schema.String,
  megabytes: Schema.Number
}) {
  override get message(): string {
    return `File too large to annotate (max ${this.megabytes}MB): ${oneLine(this.path)}`
  }
}

export class StdinTooLarge extends Tagged("StdinTooLarge", { megabytes: Schema.Number }) {
  override get message(): string {
    return `Standard input is too large: this command reads up to ${this.megabytes}MB from it.`
  }
}

export class TooManyWords extends Tagged("TooManyWords", { most: Schema.Number }) {
  override get message(): string {
    return `That is more than ${this.most} words or file names. Name a folder, or pipe a text to \`plannotator last --stdin\`.`
  }
}

export class FileRefused extends Tagged("FileRefused", { path: Schema.String }) {
  override get message(): string {
    return `File refused: ${oneLine(this.path)}\nEnvironment files hold secrets, and a review would store them and quote them to the agent.`
  }
}

export class Unreadable extends Tagged("Unreadable", {
  path: Schema.String,
  reason: Schema.String
}) {
  override get message(): string {
    return `Cannot read ${oneLine(this.path)}: ${oneLine(this.reason)}`
  }
}

export class NotText extends Tagged("NotText", { path: Schema.String }) {
  override get message(): string {
    return `Not UTF-8 text: ${oneLine(this.path)}\nIt is binary, or in an encoding that it does not declare, such as Windows-1252 or UTF-16 with no byte order mark. Save it as UTF-8 and try again.`
  }
}

export class EmptyFolder extends Tagged("EmptyFolder", { path: Schema.String }) {
  override get message(): string {
    return `No annotatable files (Markdown, text, HTML, data or diagrams) found in ${oneLine(this.path)}`
  }
}

export const targetErrors = [
  FileNotFound,
  AmbiguousName,
  Ambiguous,
  Handoff,
  SearchCutShort,
  UnsupportedType,
  TooLarge,
  TooManyWords,
  StdinTooLarge,
  FileRefused,
  Unreadable,
  NotText,
  EmptyFolder
] as const
