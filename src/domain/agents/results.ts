import type { Closed, Listed, OpenedReview } from "../protocol/pluginProtocol.ts"
import type { Target } from "../review/subject.ts"
import type { Summary } from "../review/summary.ts"
import { joined, oneLine } from "../text/text.ts"
import { reviewName } from "./notices.ts"

// What the `plannotator` tool answers.

const targetLine = (target: Target | undefined): string | undefined =>
  target && `Target: ${[target].flat().map(oneLine).join(", ")}`

/** The verdict comes as a later turn, or as the result of a call of `wait`. */
export type Collector = "plugin" | "wait"

export const openedResult = ({ id, url, subject, gate, notices }: OpenedReview, collector: Collector): string =>
  joined("\n", [
    `The review of ${reviewName(subject.title, id)} is open.`,
    targetLine(subject.target),
    `URL: ${url}`,
    ...notices,
    collector === "wait"
      ? `Give the person that link. Then call the plannotator tool with {"action":"wait","session":"${id}"}, and again until it gives the verdict.`
      : `Give the person that link and end your turn now; do not wait or poll. ${gate ? "Their approval or feedback" : "Their feedback, if they have any,"} will come as a later message that starts "Plannotator:".`,
    gate && "Until then nothing is approved."
  ])

const STATES: Record<Summary["state"], string> = {
  open: "waiting for the person",
  uncollected: "its feedback has not reached you yet",
  answered: "feedback was sent",
  approved: "approved",
  dismissed: "closed without a verdict",
  ended: "ended"
}

const COLLECTING: Record<Collector, string> = { plugin: "It comes once you end your turn.", wait: "Call wait for it." }

export const listResult = ({ reviews }: Listed, collector: Collector): string =>
  reviews
    .map(({ id, title, state, target, url }) =>
      joined("\n  ", [
        `${reviewName(title, id)}: ${STATES[state]}`,
        state === "uncollected" && COLLECTING[collector],
        targetLine(target),
        `URL: ${url}`
      ])
    )
    .join("\n") || "This conversation has no reviews."

export const closedResult = ({ closed }: Closed): string =>
  closed.length > 0
    ? `Closed ${closed.join(", ")}. The person's drafts are kept.`
    : "Nothing was waiting for a verdict, so nothing was closed."

export const repliedResult = (id: string, replies: ReadonlyArray<{ readonly thread: number }>): string =>
  `Replied in ${replies.length > 1 ? "threads" : "thread"} ${replies.map(({ thread }) => thread).join(", ")} of ${id}.`
