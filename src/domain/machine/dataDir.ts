import { expandPath } from "../targets/words.ts"
import type { Machine } from "./hostHomes.ts"

interface Paths {
  readonly resolve: (...parts: ReadonlyArray<string>) => string
  readonly isAbsolute: (path: string) => boolean
}

/** The data directory is `preferred`, unless that does not exist and there is an `otherwise`. */
export const dataDirIn = (
  machine: Machine,
  path: Paths
): { readonly preferred: string; readonly otherwise?: string } => {
  const { PLANNOTATOR_DATA_DIR: chosen = "", XDG_DATA_HOME: xdg = "" } = machine.variables
  if (chosen.trim()) return { preferred: path.resolve(machine.cwd, expandPath(chosen.trim(), machine)) }
  const preferred = path.resolve(machine.home, ".plannotator")
  return path.isAbsolute(xdg) ? { preferred, otherwise: path.resolve(xdg, "plannotator") } : { preferred }
}

/** Where a data directory's server keeps its own files. */
export const serverFilesIn = (dataDir: string, path: Paths) => ({
  folder: path.resolve(dataDir, "server"),
  recordFile: path.resolve(dataDir, "server", "server.json"),
  logFile: path.resolve(dataDir, "server", "server.log")
})
