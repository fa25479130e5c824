import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { forAgent, matchFailure } from "../../domain/errors/audience.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import { HostNotifier } from "../../services/HostNotifier.ts"
import type { ToolResult } from "../../services/plugin/AgentTool.ts"

/** An MCP server can only answer the call, so whatever it has to say is that call's result. */
export const notifierLayer = (answer: (result: ToolResult) => void): Layer.Layer<HostNotifier> => {
  const say = (isError: boolean, text: string) => Effect.sync(() => answer({ isError, text }))
  const error = (failure: Failure) => say(true, forAgent(failure))
  return Layer.succeed(HostNotifier, {
    inform: (text) => say(false, text),
    // A wait that has run out is how a long review goes, and a model stops after a few errors.
    fail: matchFailure({ handoff: error, timeout: () => say(false, STILL_OPEN), error })
  })
}

const STILL_OPEN = "The review is still open: the person has not decided yet. Call wait again with the same session."
