import { isOverMcp } from "../review/conversation.ts"
import type { Reopening } from "../review/request.ts"
import type { Review } from "../review/review.ts"
import { kindOf } from "../review/subjectKinds.ts"
import { fenced, forShell, inert, joined } from "../text/text.ts"

// How feedback ends: what the agent does so that the person sees its answers and the next round.

const howToReply = ({ id, request }: Review): string => {
  const byTool = `one call of the \`plannotator\` tool: \`{"action":"reply","session":"${id}","replies":[{"thread":<number>,"text":"<text>"}]}\`.`
  const byShell = `\`plannotator reply ${id} <number> <text>\`, which takes further pairs of number and text. \`plannotator comments ${id}\` prints every thread.`
  const ways = { present: byTool, possible: `${byTool} If you lack that tool, use ${byShell}` }
  return `Say what you did about each comment, or why not, with ${request.tool ? ways[request.tool] : byShell}`
}

const commandLine = ({ command, words, flags }: Reopening): string =>
  ["plannotator", command, ...words]
    .concat(Object.entries(flags).flatMap(([name, value]) => (value === true ? `--${name}` : [`--${name}`, value])))
    .map(forShell)
    .join(" ")

/** Nothing if a flag was given that the tool has no field for. */
const toolCall = (
  { command, words, flags: { gate, base, markdown, ...others } }: Reopening,
  cwd: string | undefined
): string | undefined =>
  Object.keys(others).length > 0
    ? undefined
    : JSON.stringify({
        action: command,
        target: words.length > 1 ? words : words[0],
        gate,
        options: (base ?? markdown) && { base, markdown },
        cwd
      })

const NEXT_ROUND = "Then open the review again, so that the person sees the next round."

const howToGoOn = ({ id, subject, request }: Review): string | undefined => {
  const { mode, collector, conversation, reopening, tool } = request
  if (kindOf(subject).startsBuilding)
    return collector === "command"
      ? "Then submit the whole revised plan for approval, as you did this one."
      : `Then call \`submit_plan\`${isOverMcp(conversation) ? " as before," : ""} with the whole revised plan.`
  if (mode.output === "hook") return "A hook opened this review, and opens the next round. Do not open it yourself."
  // A script may be the one that runs it, and its result file cannot be used twice.
  if (mode.output === "strict") return "The gate has not passed. If it was you who ran it, then run it again."
  if (!reopening) return undefined
  const command = commandLine(reopening)
  // No spelling of a line break or a control character holds in every shell.
  if (inert(command) !== command || command.includes("\n")) return `${NEXT_ROUND} Name the same target.`
  const login = subject.fetched?.needsCaller && "If the URL had credentials, add them."
  const call = tool === "present" && toolCall(reopening, isOverMcp(conversation) ? reopening.folder : undefined)
  if (call) return `${joined(" ", [NEXT_ROUND, login, "Call the `plannotator` tool with:"])}\n\n${fenced(call)}`
  const run = collector === "wait" ? `Run this, and then \`plannotator wait ${id}\`:` : "Run:"
  return `${joined(" ", [NEXT_ROUND, login, run])}\n\n${fenced(command)}`
}

export const nextSteps = (review: Review): string => joined("\n\n", [howToReply(review), howToGoOn(review)])
