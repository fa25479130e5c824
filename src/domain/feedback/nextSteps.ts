import { isOverMcp } from "../review/conversation.ts"
import type { Verdict } from "../review/events.ts"
import type { Reopening } from "../review/request.ts"
import type { Review } from "../review/review.ts"
import { kindOf } from "../review/subjectKinds.ts"
import { fenced, forShell, inert, joined, oneLine } from "../text/text.ts"

// How feedback ends: what the agent does so that the person sees its answers and the next round.

const LEAD = "Say what you did about"

const isFromPlanHook = ({ subject, request }: Review): boolean =>
  kindOf(subject).startsBuilding === true && request.collector === "command"

const howToReply = (review: Review): string => {
  const { id, request } = review
  const byTool = `one call of the \`plannotator\` tool: \`{"action":"reply","session":"${id}","replies":[{"thread":<number>,"text":"<text>"}]}\`.`
  const byShell = `\`plannotator reply ${id} <number> <text>\`, which takes further pairs of number and text. \`plannotator comments ${id}\` prints every thread.`
  const ways = { present: byTool, possible: `${byTool} If you lack that tool, use ${byShell}` }
  // A host's plan mode asks before any call that writes, and the person is looking at the browser.
  const when = isFromPlanHook(review)
    ? "a comment only if the revised plan cannot show it, as for a question, since in plan mode that may stop at a permission prompt. Do so with"
    : "each comment, or why not, with"
  return `${LEAD} ${when} ${request.tool ? ways[request.tool] : byShell}`
}

const commandLine = ({ command, words, flags }: Reopening): string =>
  ["plannotator", command, ...words]
    .concat(Object.entries(flags).flatMap(([name, value]) => (value === true ? `--${name}` : [`--${name}`, value])))
    .map(forShell)
    .join(" ")

/** Nothing for what the tool cannot say: most flags, and several words for a code review. */
const toolCall = (
  { command, words, flags: { gate, base, markdown, ...others } }: Reopening,
  cwd: string | undefined
): string | undefined =>
  Object.keys(others).length > 0 || (command === "review" && words.length > 1)
    ? undefined
    : JSON.stringify({
        action: command,
        target: words.length > 1 ? words : words[0],
        gate,
        options: (base ?? markdown) && { base, markdown },
        cwd
      })

/** A path from the root, a drive or a URL. Any other word names a commit, which only its repository knows. */
const ABSOLUTE = /^([\\/]|[a-z]+:[\\/])/i

const NEXT_ROUND = "Then open the review again, so that the person sees the next round."

const howToGoOn = (review: Review): string | undefined => {
  const { id, subject, request } = review
  const { mode, collector, conversation, reopening, tool } = request
  if (isFromPlanHook(review)) return "Then submit the whole revised plan for approval, as you did this one."
  if (kindOf(subject).startsBuilding)
    return `Then call \`submit_plan\`${isOverMcp(conversation) ? " as before," : ""} with the whole revised plan.`
  if (mode.output === "hook") return "A hook opened this review, and opens the next round. Do not open it yourself."
  // A script may be the one that runs it, and its result file cannot be used twice.
  if (mode.output === "strict") return "The gate has not passed. If it was you who ran it, then run it again."
  if (!reopening) return undefined
  const command = commandLine(reopening)
  // No spelling of a line break or a control character holds in every shell.
  if (inert(command) !== command || command.includes("\n")) return `${NEXT_ROUND} Name the same target.`
  const login = subject.fetched?.needsCaller && "If the URL had credentials, add them."
  const { words, folder } = reopening
  const place = folder && !words.every((word) => ABSOLUTE.test(word)) && `Do so from ${oneLine(forShell(folder))}.`
  const call = tool === "present" && toolCall(reopening, isOverMcp(conversation) ? folder : undefined)
  if (call) return `${joined(" ", [NEXT_ROUND, login, place, "Call the `plannotator` tool with:"])}\n\n${fenced(call)}`
  const run = collector === "wait" ? `Run this, and then \`plannotator wait ${id}\`:` : "Run:"
  return `${joined(" ", [NEXT_ROUND, login, place, run])}\n\n${fenced(command)}`
}

export const nextSteps = (review: Review): string => joined("\n\n", [howToReply(review), howToGoOn(review)])

/** Several verdicts' feedback as one text. Only the last says how to go on: after an approval nothing is reopened. */
export const inOneText = (verdicts: ReadonlyArray<Pick<Verdict, "decision" | "comments" | "feedback">>): string =>
  joined(
    "\n\n",
    verdicts.map(({ decision, comments, feedback }, index) => {
      const hasOldSteps = decision === "annotated" && comments.length > 0 && index < verdicts.length - 1
      const steps = hasOldSteps ? feedback.lastIndexOf(`\n\n${LEAD}`) : -1
      return steps >= 0 ? feedback.slice(0, steps) : feedback
    })
  )
