import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { RECEIPT_FILE } from "../../domain/agents/setup/Receipt.ts"
import type { Wiring } from "../../domain/agents/setup/Wiring.ts"
import { oneLine } from "../../domain/text/text.ts"
import { openAgentFolder } from "./AgentFolder.ts"
import { draftUpdate } from "./wire.ts"

const ABANDONED_MILLIS = 60_000

/** An agent starts several hooks at once. One of them does the work, and the others go on without it. */
const ifFirst = Effect.fn("update.ifFirst")(function* <A, E, R>(lock: string, work: Effect.Effect<A, E, R>) {
  const fs = yield* FileSystem
  const release = Effect.ignore(fs.remove(lock))
  const takenAt = yield* Effect.option(Effect.flatMap(fs.stat(lock), ({ mtime }) => mtime))
  if (Option.exists(takenAt, (time) => Date.now() - time.getTime() > ABANDONED_MILLIS)) yield* release
  const isFirst = yield* Effect.isSuccess(fs.writeFileString(lock, "", { flag: "wx" }))
  return isFirst ? yield* Effect.ensuring(work, release) : undefined
}, Effect.uninterruptible)

/** Gives a line for the person, if there is something to say. A failure never stops the command that was asked for. */
export const updateWiring = Effect.fn("update.updateWiring")(function* (wiring: Wiring) {
  const folder = yield* openAgentFolder(wiring)
  const update = Effect.gen(function* () {
    if ((yield* folder.read(RECEIPT_FILE)) === undefined) return undefined
    const { steps, apply, tidy } = yield* draftUpdate(folder, wiring)
    yield* Effect.zipRight(apply, tidy)
    return steps.length > 0 ? `Updated the setup of ${wiring.title}, which takes it up at its next start.` : undefined
  })
  return yield* Effect.catchAll(ifFirst(folder.pathOf(`${RECEIPT_FILE}.lock`), update), ({ message }) =>
    Effect.succeed(`The setup of ${wiring.title} could not be updated: ${oneLine(message)}`)
  )
})
