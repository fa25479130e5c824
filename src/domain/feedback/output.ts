import type { Mode } from "../review/request.ts"
import { kindOf } from "../review/subjectKinds.ts"
import type { Delivery } from "./delivery.ts"

export const hookBlock = (reason: string): string => JSON.stringify({ decision: "block", reason })

const NOT_DECIDED: Record<Exclude<Delivery["by"], "person">, string> = {
  "close-command": "it was closed from the list of reviews or with `plannotator close`",
  "newer-request": "a newer request for the same review replaced this one",
  "closed-tab": "its last tab was closed",
  terminal: "it was answered in the agent's terminal"
}

const hookAnswer = ({ by, decision, feedback, message }: Delivery): string => {
  if (by !== "person") return hookBlock(`The review ended without the person's verdict: ${NOT_DECIDED[by]}.`)
  return decision === "annotated" && feedback !== "" ? hookBlock(message) : ""
}

const strictRecord = ({ decision, feedback, message }: Delivery) => ({
  decision,
  feedback: decision === "annotated" ? message : feedback || undefined
})

const record = (delivery: Delivery) => ({
  ...strictRecord(delivery),
  nothingToSend: (delivery.decision === "annotated" && delivery.feedback === "") || undefined,
  id: delivery.receipt.review,
  target: delivery.subject.target,
  annotationCount: delivery.decision === "dismissed" ? undefined : delivery.commentCount
})

const messageRecord = ({ decision, message, receipt }: Delivery) => ({ decision, message, id: receipt.review })

const STDOUT: Record<Mode["output"], (delivery: Delivery) => string> = {
  plain: ({ message }) => message,
  json: (delivery) =>
    JSON.stringify(kindOf(delivery.subject).printsMessage ? messageRecord(delivery) : record(delivery)),
  hook: hookAnswer,
  strict: (delivery) => JSON.stringify(strictRecord(delivery))
}

/** What a command prints for a verdict, without the final newline, and how it exits. */
export const outputOf = (delivery: Delivery, mode: Mode) => ({
  stdout: STDOUT[mode.output](delivery),
  exitCode: mode.requireApproval && delivery.decision !== "approved" ? 1 : 0
})
