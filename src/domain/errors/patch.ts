import * as Schema from "../Schema.ts"
import { oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export const MOST_PATCH_BYTES = 50 * 1024 * 1024

const FAULTS = {
  empty: "it is empty. Either nothing changed, or the command that made it failed",
  encoded: "this mail is encoded for transport. Decode it first: `git mailinfo message.txt changes.patch < MAIL`",
  noPatch: "this is not a unified diff. Make one with `git diff` or `diff -u`",
  notUtf8: "this is not UTF-8 text. Save the patch as UTF-8, such as with `git diff --output=FILE`",
  tooLarge: "it is larger than 50 MB",
  combined: "this is the combined diff of a merge. Make the patch with `--first-parent`, or with `git diff HEAD`",
  padded: "every line ends in a space, as when copied from a terminal. Write the patch straight to a file",
  returns: "its lines end in carriage returns alone. Save it with LF or CRLF",
  noName: "no file is named for this change",
  noHunks: "this file's changes are missing, so the patch may have been cut short",
  badRange: "this is not a hunk header such as `@@ -1,2 +1,3 @@`, or it overlaps the hunk before it",
  shortHunk: "this hunk has fewer lines than its header says, so the patch may have been cut short",
  longHunk: "the hunk before this line has more lines than its header says",
  strayLine: "this line is inside a hunk, but does not start with a space, `+` or `-`"
}

export type PatchFault = keyof typeof FAULTS

export class BadPatch extends Tagged("BadPatch", {
  fault: Schema.Literal(...(Object.keys(FAULTS) as Array<PatchFault>)),
  line: Schema.optional(Schema.Number)
}) {
  override get message(): string {
    return `Failed to read patch file: ${this.line === undefined ? "" : `line ${this.line}: `}${FAULTS[this.fault]}.`
  }
}

export class PatchUnreadable extends Tagged("PatchUnreadable", {
  path: Schema.String,
  reason: Schema.String
}) {
  override get message(): string {
    return `Failed to read patch file: ${oneLine(this.path)}: ${oneLine(this.reason)}`
  }
}

export class PatchConflict extends Tagged("PatchConflict", { thing: Schema.String }) {
  override get message(): string {
    return `--patch-file cannot be combined with ${this.thing}`
  }
}

export const patchErrors = [BadPatch, PatchUnreadable, PatchConflict] as const
