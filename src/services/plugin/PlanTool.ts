import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { type Notice, openedNotice } from "../../domain/agents/notices.ts"
import { approvesPlan, planFailure, readPlanCall } from "../../domain/agents/planTool.ts"
import { defectsAsFailures } from "../../domain/errors/Failure.ts"
import { Delivery } from "../../domain/feedback/delivery.ts"
import type { ToolResult } from "./AgentTool.ts"
import { type Caller, Launcher } from "./Launcher.ts"
import { PluginClient } from "./PluginClient.ts"
import { VerdictSender } from "./VerdictSender.ts"

export interface PlanResult extends ToolResult {
  readonly isApproved: boolean
}

/**
 * The `submit_plan` tool, which waits for the verdict. If the call is cut off the review stays open, and the verdict
 * comes as a later turn. Either way an approval first calls the port's `startBuilding`.
 */
export class PlanTool extends Effect.Service<PlanTool>()("PlanTool", {
  accessors: true,
  effect: Effect.gen(function* () {
    const client = yield* PluginClient
    const launcher = yield* Launcher
    const sender = yield* VerdictSender
    const acknowledging = new Map<string, Fiber.Fiber<unknown>>()

    /** `input` is the model's, unchecked. `show` has to get the link to the person while the turn runs. */
    const submit = (
      { conversation, cwd }: Caller,
      input: unknown,
      show: (link: Notice) => void
    ): Effect.Effect<PlanResult> =>
      Effect.gen(function* () {
        // Until then the last round's feedback counts as unread, and would be given again.
        yield* Fiber.await(acknowledging.get(conversation) ?? Fiber.void)
        const review = yield* launcher.open(conversation, { op: "plan", cwd, text: yield* readPlanCall(input) })
        show(openedNotice(review))
        const delivery = yield* client.send(
          conversation,
          { op: "wait", id: review.id, request: review.request },
          Delivery
        )
        acknowledging.set(conversation, yield* sender.takeAsResult(conversation, delivery))
        return { isError: false, isApproved: approvesPlan(delivery), text: delivery.message }
      }).pipe(
        defectsAsFailures,
        Effect.catchAll((failure) => Effect.succeed({ isError: true, isApproved: false, text: planFailure(failure) }))
      )

    return { submit }
  })
}) {}
