import * as Either from "effect/Either"
import { BadHookEvent } from "../../errors/plan.ts"
import { schemaReason } from "../../errors/reason.ts"
import type { Delivery } from "../../feedback/delivery.ts"
import type { Surroundings } from "../../machine/hostHomes.ts"
import type { HostName } from "../../review/conversation.ts"
import type { Choice, Conversation } from "../../review/request.ts"
import * as Schema from "../../Schema.ts"
import type { Plan } from "./material.ts"

const Text = Schema.optionalWith(Schema.String, { nullable: true })

/** What any host's event may hold. None of it is required. */
const HookEvent = Schema.Struct({
  hook_event_name: Text,
  session_id: Text,
  transcript_path: Text,
  permission_mode: Text,
  agent_id: Text,
  cwd: Text,
  turn_id: Text,
  prompt: Text,
  last_assistant_message: Text,
  sessionId: Text,
  toolName: Text,
  tool_name: Text,
  tool_response: Schema.optional(Schema.Unknown),
  tool_input: Schema.optionalWith(Schema.Record({ key: Schema.String, value: Schema.Unknown }), { nullable: true })
})
export type HookEvent = typeof HookEvent.Type

export const readHookEvent = (json: string): Either.Either<HookEvent, BadHookEvent> =>
  Either.mapLeft(
    Schema.decodeEither(Schema.parseJson(HookEvent))(json),
    (error) => new BadHookEvent({ reason: schemaReason(error) })
  )

export const textOrNone = (value: unknown): string | undefined => (typeof value === "string" && value) || undefined

export const conversationOf = (host: HostName, id: string | undefined): Conversation | undefined =>
  id ? { host, id } : undefined

/** For a host that asks again in its own dialog, and hands over the notes whatever is answered there. */
export const beforeDialog = (notes: string): string =>
  `The user wrote this in the review, before answering in the terminal. If they declined there, that answer stands.\n\n${notes}`

/** What a refusal says when the review itself failed. Submitting again would only fail again. */
export const notReviewed = (reason: string): string =>
  `The plan could not be reviewed, so it is not approved. Do not submit it again yet: tell the user why, and ask how to go on.\n\n${reason}`

/** A host that sends its plans to a hook. Each answer is what to print, or "" for nothing. */
export interface HookHost {
  readonly recognises: (event: HookEvent) => boolean
  /** Whether the event asks for a decision. */
  readonly isSubmission: (event: HookEvent) => boolean
  readonly planIn: (event: HookEvent, around: Surroundings) => Plan
  /** The event has no text, and the plan's file is read for it. */
  readonly planIsInFile?: true
  /** For a host whose events come with every turn: the text of the plan that this one is about, if there is one. */
  readonly planInTranscript?: (transcript: string, event: HookEvent) => string | undefined
  /** How the agent may go on after an approval. The first is the default. */
  readonly choices?: ReadonlyArray<Choice>
  readonly approve: (event: HookEvent, delivery: Delivery) => string
  readonly deny: (feedback: string) => string
  /** For a dismissal or a failure. Where silence would mean yes, this has to deny. */
  readonly undecided: (reason: string) => string
  /** For a host that leaves a hook running when its own dialog is answered: whether that has happened since a time. */
  readonly hasMovedOn?: (transcript: string, sinceMillis: number) => boolean
  /** For a host that shows the person some of what a waiting hook prints: the line that does so. */
  readonly progress?: (text: string, around: Surroundings) => string
  /** For a host that hides all that a waiting hook prints: the agent's writing of its plan, when the person can be told. */
  readonly drafting?: {
    readonly fileIn: (event: HookEvent, around: Surroundings) => string | undefined
    readonly show: (text: string) => string
  }
  /** For a host whose approval has no room for notes: a later event, which comes however the plan was approved. */
  readonly after?: {
    readonly is: (event: HookEvent) => boolean
    readonly tell: (notes: string) => string
    /** The event also comes when planning goes on, so it ends no review. */
    readonly staysOpen?: true
    /** The file in which the host hands an approved plan to a new conversation, if this event starts one. */
    readonly handOverIn?: (event: HookEvent) => string | undefined
  }
}

/** Only the person's Approve approves: an empty Done decides nothing. */
export const hookAnswer = (host: HookHost, event: HookEvent, delivery: Delivery): string => {
  if (delivery.decision === "approved") return host.approve(event, delivery)
  return delivery.feedback === "" ? host.undecided(delivery.message) : host.deny(delivery.message)
}
