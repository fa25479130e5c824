import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { broken, good, warning } from "../../domain/agents/setup/report.ts"
import type { Wiring } from "../../domain/agents/setup/Wiring.ts"
import { programFiles } from "../../domain/machine/programs.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { Environment } from "../Environment.ts"
import { Installation } from "../Installation.ts"
import { runProgram } from "../Process.ts"
import { type AgentFolder, shortPath } from "./AgentFolder.ts"

/** The file that an agent's shell would run for this name or path. */
export const findAsAgent = Effect.fn("programs.findAsAgent")(function* (name: string) {
  const fs = yield* FileSystem
  const path = yield* Path
  const place = yield* Environment
  // `npx` and `npm run` put folders on the PATH that an agent will not have.
  const isLent = (file: string) => place.variables.npm_command && /node_modules[\\/]\.bin$/.test(path.dirname(file))
  const files = /[\\/]/.test(name) ? [path.resolve(place.cwd, name)] : programFiles(name, place, path)
  for (const file of files.filter((file) => !isLent(file))) {
    const found = yield* Effect.orElseSucceed(fs.stat(file), () => undefined)
    if (found?.type === "File" && (place.platform === "win32" || found.mode & 0o111)) return file
  }
  return undefined
})

/** Empty if the program fails to say. */
export const versionOf = (file: string, args: ReadonlyArray<string> = []): Effect.Effect<string> =>
  Effect.match(runProgram({ file, args: [...args, "--version"], env: process.env, seconds: 10, mostBytes: MEGABYTE }), {
    onSuccess: ({ code, stdout }) => (code === 0 ? stdout.toString().trim() : ""),
    onFailure: () => ""
  })

export const isInstalled = Effect.fn("programs.isInstalled")(function* (folder: AgentFolder, { programs }: Wiring) {
  return (yield* folder.exists(".")) || (yield* Effect.forEach(programs, findAsAgent)).some(Boolean)
})

/** A launcher prefers the command on the PATH, and an agent's shell has no other. */
export const checkCommand = Effect.gen(function* () {
  const { folder, version } = yield* Installation
  const place = yield* Environment
  const found = yield* findAsAgent("plannotator")
  if (found === undefined) {
    const ours = shortPath((yield* Path).join(folder, "plannotator.cjs"), place.home)
    return broken(
      "`plannotator` is not on the PATH, so a shell cannot run it by that name.",
      `Put the folder of npm's global commands on the PATH, or link ${ours} as \`plannotator\` in a folder that is.`
    )
  }
  // Asked and not compared, since a version manager puts a script of its own there.
  const [answer, shown] = [yield* versionOf(found), shortPath(found, place.home)]
  if (answer === `plannotator ${version}`) return good(`${version}, at ${shown}`)
  return broken(
    `Agents would run ${shown}, which ${answer ? `is not this version (${version})` : "does not start"}.`,
    `${answer ? "Remove" : "Check that `node` is on the PATH. If it is, remove"} that one, or put this one before it.`
  )
})

/** PowerShell takes the bare name for npm's `.ps1`, which its default policy blocks. Nothing where there is no PowerShell. */
export const checkPowerShell = Effect.gen(function* () {
  const isWindows = (yield* Environment).platform === "win32"
  const shell = isWindows && (yield* findAsAgent("plannotator")) && (yield* findAsAgent("powershell"))
  if (!shell) return []
  return (yield* versionOf(shell, ["-NoProfile", "-NonInteractive", "-Command", "plannotator"]))
    ? good("Runs `plannotator`")
    : warning(
        "Does not run `plannotator`. Its policy may block npm's script of that name.",
        "Type `plannotator.cmd`, as the agents are told to, or run `Set-ExecutionPolicy -Scope CurrentUser RemoteSigned`."
      )
})
