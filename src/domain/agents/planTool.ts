import * as Either from "effect/Either"
import { forAgent } from "../errors/audience.ts"
import type { Failure } from "../errors/Failure.ts"
import { InvalidCall } from "../errors/plugin.ts"
import type { Delivery } from "../feedback/delivery.ts"
import { kindOf } from "../review/subjectKinds.ts"
import * as Schema from "../Schema.ts"
import { QUESTION_SYNTAX } from "./questionSyntax.ts"

/** The `submit_plan` tool, for a host that has no plan approval of its own. */
export const PLAN_TOOL = {
  name: "submit_plan",
  description: `Submit your plan to the person, who reviews it in their browser. It waits for the verdict. If the result is feedback, revise the plan and submit all of it again. Start on the work only once the result says that the plan is approved. ${QUESTION_SYNTAX}`,
  inputSchema: {
    type: "object",
    properties: { plan: { type: "string", description: "the whole plan, in Markdown" } },
    required: ["plan"]
  }
} as const

export const readPlanCall = (input: unknown): Either.Either<string, InvalidCall> =>
  Either.mapBoth(Schema.decodeUnknownEither(Schema.Struct({ plan: Schema.String }))(input), {
    onLeft: () => new InvalidCall({ reason: `"plan" must be ${PLAN_TOOL.inputSchema.properties.plan.description}.` }),
    onRight: ({ plan }) => plan
  })

export const approvesPlan = ({ subject, decision }: Delivery): boolean =>
  kindOf(subject).startsBuilding === true && decision === "approved"

export const PLAN_CUT_OFF =
  'The wait was cut off, and the plan is not approved yet. Its verdict will come as a message that starts "Plannotator:".'

export const planFailure = (failure: Failure): string => `${forAgent(failure)}\n\nThe plan is not approved.`
