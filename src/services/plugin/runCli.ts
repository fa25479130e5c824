import { existsSync } from "node:fs"
import { fileURLToPath } from "node:url"
import * as Effect from "effect/Effect"
import { launcherFile } from "../../domain/machine/programs.ts"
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

/** For a host that has Node's modules, though its own program need not be Node. A plugin that was not set up has no launcher. */
export const runCli: PluginPort["runCli"] = (input, signal) => {
  const launcher = fileURLToPath(new URL(launcherFile(process.platform === "win32"), import.meta.url))
  return cliRunner([existsSync(launcher) ? launcher : "plannotator"])(input, signal)
}
