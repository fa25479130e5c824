// The launcher runs this before it reads the command's bundle, so that a server which is about to be needed loads
// beside the command. It is a guess, and a wrong one only costs time.
import type { ChildProcess } from "node:child_process"
import { existsSync, readFileSync } from "node:fs"
import { homedir } from "node:os"
import * as Path from "node:path"
import { dataDirIn, serverFilesIn } from "../../domain/machine/dataDir.ts"
import { forkServer } from "../../services/serving/serverProcess.ts"

const seemsToHaveServer = (dataDir: string): boolean => {
  try {
    return process.kill(JSON.parse(readFileSync(serverFilesIn(dataDir, Path).recordFile, "utf8")).pid, 0)
  } catch {
    return false
  }
}

export const forkSpareServer = (): ChildProcess | undefined => {
  const { argv, platform, env: variables } = process
  const [command, ...words] = argv.slice(2)
  if (command !== "review" && !(command === "annotate" && words.some((word) => existsSync(word)))) return undefined
  // Any failure is left for the command to meet again and report.
  try {
    const { preferred, otherwise } = dataDirIn({ cwd: process.cwd(), home: homedir(), platform, variables }, Path)
    const dataDir = otherwise && !existsSync(preferred) ? otherwise : preferred
    return seemsToHaveServer(dataDir) ? undefined : forkServer(__dirname, dataDir, variables).on("error", () => {})
  } catch {
    return undefined
  }
}
