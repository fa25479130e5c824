// Runs before the rest of the command is loaded, so that a server which is about to be needed loads beside it.
// It is a guess that only costs time when wrong. It imports nothing of Effect, which is what takes the time.
import { existsSync, readFileSync } from "node:fs"
import { homedir } from "node:os"
import { resolve } from "node:path"
import { dataDirIn } from "../../domain/machine/dataDir.ts"
import { forkSpare } from "../../services/serving/serverProcess.ts"

const [command, ...words] = process.argv.slice(2)

const seemsToHaveServer = (): boolean => {
  const { platform, env: variables } = process
  return Object.values(dataDirIn({ cwd: process.cwd(), home: homedir(), platform, variables, resolve })).some(
    (dataDir) => {
      try {
        return process.kill(JSON.parse(readFileSync(resolve(dataDir, "server", "server.json"), "utf8")).pid, 0)
      } catch {
        return false
      }
    }
  )
}

const seemsToOpen = command === "review" || (command === "annotate" && words.some((word) => existsSync(word)))

try {
  if (seemsToOpen && !seemsToHaveServer()) forkSpare(__dirname, process.env)
} catch {}
