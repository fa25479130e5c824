import { stripVTControlCharacters } from "node:util"
import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { AGENT_CLIS, type AgentCli, saidIn } from "../../domain/ask/agentClis.ts"
import { isForAgentClis } from "../../domain/ask/variables.ts"
import { variablesWhere } from "../../domain/machine/variables.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { findProgram } from "../findProgram.ts"
import { type Program, runProgram } from "../Process.ts"
import { Callers } from "../store/Callers.ts"

export interface InstalledCli extends AgentCli {
  readonly file: string
}

// Our own plugin may be installed in that CLI, and must not open a review from inside an answer.
const WITHOUT_PLANNOTATOR = { PLANNOTATOR_PLAN_REVIEW: "0", PLANNOTATOR_CLAUDE_MOD: "0", PLANNOTATOR_AGENT_TOOL: "0" }

const LIMITS = { seconds: 3600, mostBytes: 50 * MEGABYTE }
const KEPT_OF_STDERR = 1500

/** Finds and runs the agent CLIs of whoever opened a review. */
export class AgentClis extends Effect.Service<AgentClis>()("AgentClis", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const callers = yield* Callers

    /** The caller's variables are never stored. After a restart there are only the server's own. */
    const variablesFor = (id: ReviewId) => callers.of(id).agentVariables ?? variablesWhere(process.env, isForAgentClis)

    const installed = (id: ReviewId): Effect.Effect<ReadonlyArray<InstalledCli>> =>
      Effect.sync(() =>
        AGENT_CLIS.flatMap((cli) => {
          const file = findProgram(cli.program, variablesFor(id))
          return file ? [{ ...cli, file }] : []
        })
      )

    /** Runs in an empty folder, so that no project's hooks or settings load. */
    const answer = Effect.fn("AgentClis.answer")(function* (
      id: ReviewId,
      cli: InstalledCli,
      input: string,
      onLine: (line: string) => void
    ) {
      const { file, probe, files = {} } = cli
      const cwd = yield* fs.makeTempDirectoryScoped({ prefix: "plannotator-ask-" })
      for (const [name, text] of Object.entries(files)) yield* fs.writeFileString(path.join(cwd, name), text)
      const env = { ...variablesFor(id), ...WITHOUT_PLANNOTATOR, ...cli.variables }
      const succeeding = (run: Pick<Program, "args" | "input" | "onLine">) =>
        Effect.filterOrFail(
          runProgram({ ...LIMITS, file, cwd, env, isLauncher: true, ...run }),
          ({ code }) => code === 0,
          ({ complaint }) => new Error(stripVTControlCharacters(complaint).slice(-KEPT_OF_STDERR))
        )
      const more = probe ? probe.more((yield* succeeding({ args: probe.args })).stdout.toString()) : []
      yield* succeeding({ args: [...cli.args, ...more], input, onLine })
    }, Effect.scoped)

    /** Gives why it failed, if it did. Interrupting it ends the program. */
    const run = Effect.fn("AgentClis.run")(function* (
      id: ReviewId,
      cli: InstalledCli,
      input: string,
      onText: (text: string) => void
    ) {
      let reported: string | undefined
      const onLine = (line: string): void => {
        const { text, error } = saidIn(cli, line) ?? {}
        // An error that is followed by text was tried again.
        if (text || error) reported = error
        if (text) onText(text)
      }
      const failure = yield* Effect.match(answer(id, cli, input, onLine), {
        onSuccess: () => undefined,
        onFailure: ({ message }) => message
      })
      const reason = reported ?? failure
      return reason && `${cli.name} failed: ${reason}`
    })

    return { installed, run }
  })
}) {}
