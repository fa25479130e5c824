// What `doctor` looks at besides the agents. Nothing here writes a file or starts the server.
import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { absent, broken, good } from "../../domain/agents/setup/report.ts"
import { systemReason } from "../../domain/errors/reason.ts"
import { addressOf } from "../../domain/machine/serverRecord.ts"
import { Environment } from "../Environment.ts"
import { Installation } from "../Installation.ts"
import { Settings } from "../Settings.ts"
import { Browser } from "../serving/Browser.ts"
import { ReviewClient } from "../serving/ReviewClient.ts"
import { ServerFolder } from "../serving/ServerFolder.ts"
import { shortPath } from "./AgentFolder.ts"
import { findAsAgent, versionOf } from "./programs.ts"

export const checkGit = Effect.gen(function* () {
  const git = yield* findAsAgent("git")
  const version = git && (yield* versionOf(git)).replace("git version ", "")
  if (version) return good(version)
  return broken(
    `${git ? `${git} does not run` : "Not on the PATH"}, and \`plannotator review\` needs it.`,
    "Install git."
  )
})

export const checkBrowser = Effect.gen(function* () {
  const { program, isAvailable } = yield* Browser
  const { platform, variables } = yield* Environment
  const choose = "Set PLANNOTATOR_BROWSER to a browser's program."
  if (program === "none") return absent("Turned off. Links are printed.")
  if (!isAvailable) {
    return (yield* Settings).isRemote
      ? good("A remote session: each link comes with the command that forwards its port.")
      : absent("There is no display here, so links are printed for you to open.")
  }
  if (program === undefined) {
    const hasOpener = platform !== "linux" || variables.WSL_DISTRO_NAME || (yield* findAsAgent("xdg-open"))
    return hasOpener
      ? good("The system's default")
      : broken("xdg-open is missing.", "Install xdg-utils, or set PLANNOTATOR_BROWSER.")
  }
  // On macOS it may name an application, which only opening it would find.
  return platform === "darwin" || (yield* findAsAgent(program))
    ? good(program)
    : broken(`${program} was not found.`, choose)
})

export const checkDataDir = Effect.gen(function* () {
  const fs = yield* FileSystem
  const path = yield* Path
  const { dataDir, config } = yield* Settings
  const { home } = yield* Environment
  const fix = "Correct that, or set PLANNOTATOR_DATA_DIR to another folder."
  let nearest = dataDir
  while (nearest !== path.dirname(nearest) && !(yield* Effect.isSuccess(fs.stat(nearest))))
    nearest = path.dirname(nearest)
  if ((yield* fs.stat(nearest)).type !== "Directory") return broken(`${shortPath(nearest, home)} is not a folder.`, fix)
  for (const folder of [nearest, path.join(dataDir, "reviews"), path.join(dataDir, "server")]) {
    if (!(yield* fs.exists(folder))) continue
    const refusal = yield* Effect.either(fs.access(folder, { writable: true }))
    if (refusal._tag === "Left")
      return broken(`Cannot write to ${shortPath(folder, home)}: ${systemReason(refusal.left)}`, fix)
  }
  yield* config
  return good(`${shortPath(dataDir, home)}${nearest === dataDir ? "" : ", to be made for the first review"}`)
})

export const checkServer = Effect.gen(function* () {
  yield* (yield* Settings).network
  const server = yield* (yield* ReviewClient).probe
  if (!server) return absent("Not running. It starts with a review.")
  const isOlder = server.build < (yield* Installation).build
  return good(`Running on ${addressOf(server)}${isOlder ? ". The next review replaces it with this build." : ""}`)
})

export const checkLog = Effect.zipWith(ServerFolder, Environment, ({ logFile }, { home }) =>
  good(`The server notes its failures in ${shortPath(logFile, home)}`)
)
