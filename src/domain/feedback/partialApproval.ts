import type { Scope } from "../diff/model.ts"
import { revisionsWord } from "../diff/scope.ts"
import { joined, oneLine, plural } from "../text/text.ts"
import type { Delivery } from "./delivery.ts"

const MOST_NAMED = 20

const flagsOf = (scope: Scope): string =>
  revisionsWord(scope) ?? joined(" ", ["--diff-type", scope.diffType, scope.base && `--base ${scope.base}`])

export interface Uncovered {
  /** Only a worktree has a choice of what to ask for. */
  readonly asked: Scope | undefined
  /** The files whose changes in the comparison that was asked for are not the ones that were approved. */
  readonly paths: ReadonlyArray<string>
}

/** An approval of another comparison than the caller asked for. No script or agent may take it for a yes. */
export const asPartialApproval = (delivery: Delivery, compared: string, { asked, paths }: Uncovered): Delivery => {
  const unnamed = paths.length - MOST_NAMED
  const message = joined("\n\n", [
    "# Code Review — Not Approved as Asked",
    `The user approved another comparison, and that approval covers only this: ${oneLine(compared)}.`,
    `The review was asked for ${asked ? `with \`${oneLine(flagsOf(asked))}\`` : "as a whole"}. These changes in it are not approved:`,
    joined("\n", [
      ...paths.slice(0, MOST_NAMED).map((path) => `- ${oneLine(path)}`),
      unnamed > 0 && `- and ${plural(unnamed, "more file")}`
    ]),
    "To have them approved, open the review again.",
    delivery.feedback
  ])
  return { ...delivery, decision: "annotated", feedback: message, message }
}
