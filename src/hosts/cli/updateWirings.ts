import * as Effect from "effect/Effect"
import { outdatedWirings } from "../../services/setup/outdated.ts"

/** After an upgrade, the first command brings the agents' wiring along. Gives what there is to say about that. */
export const updateWirings = Effect.gen(function* () {
  const outdated = yield* outdatedWirings
  if (outdated.length === 0) return []
  const { updateWiring } = yield* Effect.promise(() => import("../../services/setup/update.ts"))
  return (yield* Effect.forEach(outdated, updateWiring)).filter((line) => line !== undefined)
})
