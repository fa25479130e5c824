import type { Decision } from "../review/events.ts"
import type { Prompts } from "../review/request.ts"
import type { Subject } from "../review/subject.ts"
import { kindOf } from "../review/subjectKinds.ts"
import { targetLine } from "./feedback.ts"

/** A wrapper that forgot its placeholder still carries the feedback. */
const wrapped = (wrapper: string | undefined, feedback: string): string | undefined => {
  if (!wrapper?.trim()) return undefined
  if (wrapper.includes("{{feedback}}")) return wrapper.replaceAll("{{feedback}}", () => feedback).trim()
  return `${wrapper.trim()}\n\n${feedback}`.trim()
}

/** What the agent is told. Every host uses these words. */
export const verdictMessage = (subject: Subject, decision: Decision, feedback: string, prompts: Prompts): string => {
  const kind = kindOf(subject)
  if (decision === "dismissed") return kind.dismissed ?? ""
  if (decision === "annotated" && feedback === "") return kind.noFeedback
  const { prompt, standard } = decision === "approved" && feedback !== "" ? kind.approvedWithNotes : kind[decision]
  return wrapped(prompts[prompt], feedback) ?? standard(feedback, targetLine(subject))
}

export const replacedNotice = (id: string): string =>
  `A newer request for the same review replaced this one, so nothing was approved here. \`plannotator wait ${id}\` collects the verdict on the newer one.`

/** Where a dismissal prints nothing, anything on stdout would be taken for feedback. */
export const replacedMessage = (subject: Subject, id: string): string =>
  kindOf(subject).dismissed ? replacedNotice(id) : ""
