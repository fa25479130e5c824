import { randomUUID } from "node:crypto"
import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { repliedResult } from "../../domain/agents/results.ts"
import { type Call, usageOf } from "../../domain/cli/commands.ts"
import { ThreadNotFound } from "../../domain/errors/thread.ts"
import { WrongArguments } from "../../domain/errors/usage.ts"
import { agentThreadText } from "../../domain/feedback/agentThreads.ts"
import { inform } from "../../services/HostNotifier.ts"
import { Settings } from "../../services/Settings.ts"
import { ReviewClient } from "../../services/serving/ReviewClient.ts"
import { print } from "./Streams.ts"

const COUNTING = /^[1-9]\d{0,8}$/

export const comments = Effect.fn(function* ({ id: named, json }: Call<"comments">) {
  const id = yield* named
  const { threads } = yield* (yield* ReviewClient).call("threads", { id })
  if (json) return yield* print(JSON.stringify(threads))
  yield* threads.length > 0 ? print(threads.map(agentThreadText).join("\n\n")) : inform(`${id} has no threads yet.`)
})

// A deleted file of a diff has no real path, and the server says if a name is not in the review.
const fileNamed = Effect.fn(function* (typed: string) {
  const absolute = (yield* Path).resolve((yield* Settings).root, typed)
  return { typed, real: yield* Effect.orElseSucceed((yield* FileSystem).realPath(absolute), () => absolute) }
})

export const comment = Effect.fn(function* ({ id: named, text, path, line, quote }: Call<"comment">) {
  const id = yield* named
  const { n } = yield* (yield* ReviewClient).call("comment", {
    id,
    key: randomUUID(),
    text,
    file: path === undefined ? undefined : yield* fileNamed(path),
    line,
    quote
  })
  yield* print(String(n))
})

export const reply = Effect.fn(function* ({ id: named, thread, text, words }: Call<"reply">) {
  const id = yield* named
  const replies = yield* Effect.forEach(Arr.chunksOf([thread, text, ...words], 2), ([typed, text], index) => {
    const number = typed.replace(/^#/, "")
    if (text !== undefined && COUNTING.test(number))
      return Effect.succeed({ key: randomUUID(), thread: Number(number), text })
    // A later word that is no number most likely belongs to a text that was not quoted.
    return Effect.fail(
      index > 0 ? new WrongArguments({ usage: usageOf("reply") }) : new ThreadNotFound({ id, thread: typed })
    )
  })
  yield* (yield* ReviewClient).call("reply", { id, replies })
  yield* inform(repliedResult(id, replies))
})
