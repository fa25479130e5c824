import * as Effect from "effect/Effect"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { runProgram } from "../Process.ts"
import type { PluginPort } from "./PluginHost.ts"

// A plan's verdict may take days. The program is found on the PATH, since the host's own executable need not be Node.
const PLUGIN = { file: "plannotator", args: ["plugin"], seconds: Number.POSITIVE_INFINITY, mostBytes: 200 * MEGABYTE }

/** For a host that has Node's modules. */
export const runCli: PluginPort["runCli"] = async (input, signal) => {
  const { stdout, stderr } = await Effect.runPromise(runProgram({ ...PLUGIN, env: process.env, input }), { signal })
  return { stdout: stdout.toString(), stderr }
}
