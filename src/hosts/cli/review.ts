import * as Effect from "effect/Effect"
import type { Call } from "../../domain/cli/commands.ts"
import { parseReviewText } from "../../domain/cli/parse.ts"
import { MOST_PATCH_BYTES } from "../../domain/errors/patch.ts"
import { FlagConflict, WrongArguments } from "../../domain/errors/usage.ts"
import { Forge } from "../../services/forge/Forge.ts"
import { inOrder } from "../../services/inOrder.ts"
import { Settings } from "../../services/Settings.ts"
import { ReviewClient } from "../../services/serving/ReviewClient.ts"
import { loadCodeReview } from "../../services/sources/diff/loadCodeReview.ts"
import { vcsLayer } from "../../services/vcs/layer.ts"
import { STDIN_MEGABYTES, Streams } from "./Streams.ts"
import { openAndAnswer } from "./verdict.ts"

export const review = Effect.fn(
  function* (flags: Call<"review">) {
    const streams = yield* Streams
    if (flags["args-stdin"] && flags.words.length > 0)
      return yield* new WrongArguments({ usage: "review --args-stdin < text" })
    if (flags["args-stdin"] && flags["patch-file"] === "-")
      return yield* new FlagConflict({ first: "--patch-file -", second: "--args-stdin" })
    const call = flags["args-stdin"]
      ? yield* parseReviewText(yield* streams.readText(STDIN_MEGABYTES.words), flags)
      : flags
    const load = loadCodeReview({
      ...call,
      root: (yield* Settings).root,
      stdin: streams.readBytes(MOST_PATCH_BYTES),
      meanwhile: (yield* ReviewClient).warmUp
    })
    yield* openAndAnswer({ ...flags, ...call }, load)
  },
  Effect.provide(inOrder(vcsLayer, Forge.Default))
)
