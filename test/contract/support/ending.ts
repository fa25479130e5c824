import * as Effect from "effect/Effect"
import { reportedAs } from "../../../src/hosts/cli/notifier.ts"
import { Streams } from "../../../src/hosts/cli/Streams.ts"

/** How the command would end if this were its work. */
export const endingOf = async (output: Parameters<typeof reportedAs>[0], work, stdin = "") => {
  const ending = { exit: 0, stdout: "", stderr: "" }
  const record = (name) => (value) => Effect.sync(() => Object.assign(ending, { [name]: ending[name] + value }))
  const readText = () => Effect.succeed(stdin)
  const streams = { print: record("stdout"), warn: record("stderr"), exitWith: record("exit"), readText }
  await Effect.runPromise(Effect.provideService(reportedAs(output)(work), Streams, streams as never))
  return ending
}
