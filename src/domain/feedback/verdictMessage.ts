import type { Decision } from "../review/events.ts"
import type { Prompts } from "../review/request.ts"
import type { Review } from "../review/review.ts"
import type { Subject } from "../review/subject.ts"
import { kindOf } from "../review/subjectKinds.ts"
import { blockingIn, type Thread } from "../review/threads.ts"
import { joined, plural } from "../text/text.ts"
import { openLine, targetLine } from "./feedback.ts"

/** A wrapper that forgot its placeholder still carries the feedback. */
const wrapped = (wrapper: string | undefined, feedback: string): string | undefined => {
  if (!wrapper?.trim()) return undefined
  if (wrapper.includes("{{feedback}}")) return wrapper.replaceAll("{{feedback}}", () => feedback).trim()
  return `${wrapper.trim()}\n\n${feedback}`.trim()
}

const leftOpen = (review: Review, threads: ReadonlyArray<Thread>, remark: string): string | false =>
  threads.length > 0 &&
  `The user left ${plural(threads.length, "thread")} unresolved${remark}:\n\n${threads.map((thread) => openLine(review, thread, true, false)).join("\n")}`

/** What the agent is told. Every host uses these words. */
export const verdictMessage = (review: Review, decision: Decision, feedback: string, prompts: Prompts): string => {
  const kind = kindOf(review.subject)
  if (decision === "dismissed") return kind.dismissed ?? ""
  if (decision === "annotated" && feedback === "")
    return joined("\n\n", [kind.noFeedback, leftOpen(review, blockingIn(review), "")])
  const { prompt, standard } = decision === "approved" && feedback !== "" ? kind.approvedWithNotes : kind[decision]
  const configured = wrapped(prompts[prompt], feedback)
  const unresolved = review.threads.filter(({ status, resolved }) => status === "sent" && !resolved)
  if (feedback !== "" || !kind.approvedOverThreads || unresolved.length === 0)
    return configured ?? standard(feedback, targetLine(review.subject))
  return joined("\n\n", [
    configured ?? kind.approvedOverThreads,
    leftOpen(review, unresolved, ", and none is blocking")
  ])
}

export const replacedNotice = (id: string): string =>
  `A newer request for the same review replaced this one, so nothing was approved here. \`plannotator wait ${id}\` collects the verdict on the newer one.`

/** Where a dismissal prints nothing, anything on stdout would be taken for feedback. */
export const replacedMessage = (subject: Subject, id: string): string =>
  kindOf(subject).dismissed ? replacedNotice(id) : ""
