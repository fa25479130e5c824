import * as HttpRouter from "@effect/platform/HttpRouter"
import * as Effect from "effect/Effect"
import { defectsAsFailures } from "../../domain/errors/Failure.ts"
import { failureReply } from "../../domain/protocol/envelope.ts"
import { Activity } from "../../services/serving/Activity.ts"
import { ServerLog } from "../../services/serving/ServerLog.ts"
import { frameRoute } from "./frameRoutes.ts"
import { notFound } from "./guards.ts"
import { homeRoutes } from "./homeRoutes.ts"
import { PLAIN_TEXT, respond } from "./http.ts"
import { liveRoute } from "./liveRoute.ts"
import { ownerRoutes } from "./ownerRoutes.ts"
import { pageCalls } from "./pageCalls.ts"
import { pageRoutes } from "./pageRoutes.ts"

/** Every route. The guards' test walks this list. */
export const router = HttpRouter.concatAll(ownerRoutes, pageRoutes, pageCalls, homeRoutes, frameRoute, liveRoute)

export const app = Effect.flatMap(Activity, (activity) => activity.during(router)).pipe(
  Effect.catchTag("RouteNotFound", notFound),
  Effect.catchTag("Refused", ({ status, reason }) =>
    Effect.succeed(respond(reason, PLAIN_TEXT, { status, headers: { connection: "close" } }))
  ),
  Effect.tapErrorCause(ServerLog.failed),
  defectsAsFailures,
  Effect.catchAll((failure) => Effect.succeed(respond(failureReply(failure), "application/json", { status: 422 })))
)
