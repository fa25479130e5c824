import { forAgent } from "../errors/audience.ts"
import type { Failure } from "../errors/Failure.ts"
import type { Delivery } from "../feedback/delivery.ts"
import type { OpenedReview } from "../protocol/pluginProtocol.ts"
import type { ReviewId } from "../text/ids.ts"
import { joined, oneLine } from "../text/text.ts"
import type { SlashCommand } from "./slashCommands.ts"

// What a plugin says unasked: notices to the person, and later turns to the agent.

export interface Notice {
  readonly level: "info" | "warning" | "error"
  readonly text: string
}

export const reviewName = (title: string, id: string): string => `${oneLine(title)} (${id})`

export const openedNotice = ({ id, url, subject, notices }: OpenedReview): Notice => ({
  level: "info",
  text: [`Plannotator opened ${reviewName(subject.title, id)}: ${url}`, ...notices].join("\n")
})

export const commandFailed = (command: SlashCommand, failure: Failure): string =>
  `Plannotator /plannotator-${command} failed: ${failure.message}`

export const undeliveredNotice = ({ subject, receipt }: Delivery, failure: Failure): Notice => ({
  level: "warning",
  text: `The verdict on ${reviewName(subject.title, receipt.review)} has not reached the agent yet. It is stored and will be tried again; \`plannotator wait ${receipt.review}\` prints it. ${failure.message}`
})

export const unheardNotice = (failure: Failure): Notice => ({
  level: "warning",
  text: `Plannotator cannot listen for verdicts, and keeps trying. They stay stored. ${failure.message}`
})

export const stillPlanningNotice = (failure: Failure): Notice => ({
  level: "warning",
  text: `The plan is approved, but you have to leave plan mode yourself. ${failure.message}`
})

export const handoffTurn = (command: SlashCommand, failure: Failure): string =>
  `The person ran /plannotator-${command}.\n\n${forAgent(failure)}`

/** A verdict under the name of its review. */
export const turnOn = ({ subject, receipt, message, caveat }: Delivery): string =>
  joined("\n\n", [`Plannotator: ${reviewName(subject.title, receipt.review)}`, message, caveat])

/** Nothing for a verdict that gives the agent nothing to do: a Close, an empty Done, an approval that no gate awaits. */
export const laterTurn = (delivery: Delivery): string | undefined =>
  delivery.feedback !== "" || (delivery.decision === "approved" && delivery.mode.gate) ? turnOn(delivery) : undefined

/** Whether a message is a later turn on that review. A host may have put words of its own around it. */
export const isTurnOn = (id: ReviewId, text: string): boolean =>
  new RegExp(`Plannotator: .* \\(${id}\\)$`, "m").test(text)
