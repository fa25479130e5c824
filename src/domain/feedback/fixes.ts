import type { Fix } from "../review/fixes.ts"
import type { Review } from "../review/review.ts"
import { kindOf } from "../review/subjectKinds.ts"
import { fenced, joined, oneLine, plural } from "../text/text.ts"
import { imagesText } from "./boxes.ts"
import { type Occasion, targetLine, written } from "./feedback.ts"

export interface PlacedFix extends Fix {
  /** Who has changed it or its file since, so that `line` is only where it was. */
  readonly changedBy?: "person" | "other" | undefined
}

const SINCE = {
  person: "A later edit in this list changed it again.",
  other: "The file has been written since, and the line is from before that. Check that this edit is still there."
}

const marked = (sign: string, text: string): string | false =>
  text !== "" &&
  text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => sign + line)
    .join("\n")

/** The lines that an edit touched, before and after. */
export const fixAsDiff = ({ splice, lead, tail }: Fix): string =>
  joined("\n", [marked("-", lead + splice.was + tail), marked("+", lead + splice.now + tail)])

const entryText = (fix: PlacedFix, imagePath: Occasion["imagePath"]): string => {
  const { comment, splice, line, changedBy } = fix
  return joined("\n\n", [
    `### Edited ${oneLine(splice.path)} (line ${line})`,
    changedBy && SINCE[changedBy],
    fenced(fixAsDiff(fix)),
    comment.kind === "delete" && comment.body.trim() !== "" && written(comment.body.trim()),
    imagesText(comment, imagePath)
  ])
}

/** The section of the feedback that tells of the person's own edits. Empty if there are none. */
export const fixesSection = (fixes: ReadonlyArray<PlacedFix>, imagePath: Occasion["imagePath"]): string =>
  fixes.length === 0
    ? ""
    : joined("\n\n", [
        "## Already done by the person",
        `The person made ${plural(fixes.length, "edit")} directly on disk. There is nothing to do here: do not repeat or revert them, and read a file again before you write to it.`,
        ...fixes.map((fix) => entryText(fix, imagePath))
      ])

/** All that a verdict says when the person has edited and has no comments. */
export const fixesAlone = ({ id, subject, request }: Review, section: string): string =>
  section &&
  joined("\n\n", [
    `# ${kindOf(subject).heading}`,
    `${targetLine(subject)}\nReview ${id}, round ${request.round}: no new comments.`,
    section
  ])
