import * as Schema from "../Schema.ts"
import { messageOf } from "../text/text.ts"

/** What the system said, without the call and path around it: "no space left on device (ENOSPC)". */
export const systemReason = (error: unknown): string => {
  const message = messageOf(error)
  const parts = /\b(E[A-Z]+): ([^,]+)/.exec(message)
  return parts ? `${parts[2]} (${parts[1]})` : message
}

/** The first thing that a schema objected to, and where. */
export const schemaReason = (error: Schema.ParseError): string => {
  const [issue] = Schema.explainIssues(error)
  const reason = issue?.path.length ? `${issue.path.join(".")}: ${issue.message}` : (issue?.message ?? "invalid")
  return reason.slice(0, 300)
}
