import * as Effect from "effect/Effect"
import type { Variables } from "../../domain/machine/variables.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { runProgram } from "../Process.ts"
import type { PluginPort } from "./PluginHost.ts"

// A plan's verdict may take days.
const LIMITS = { seconds: Number.POSITIVE_INFINITY, mostBytes: 200 * MEGABYTE }

/** `command` is the program and the arguments that stand for `plannotator`. */
export const cliRunner =
  ([file, ...args]: readonly [string, ...Array<string>], variables?: Variables): PluginPort["runCli"] =>
  async (input, signal) => {
    const program = { ...LIMITS, file, args: [...args, "plugin"], env: { ...process.env, ...variables }, input }
    const { stdout, stderr } = await Effect.runPromise(runProgram(program), { signal })
    return { stdout: stdout.toString(), stderr }
  }

/** For a host that has Node's modules. The program is found on the PATH, since the host's own need not be Node. */
export const runCli = cliRunner(["plannotator"])
