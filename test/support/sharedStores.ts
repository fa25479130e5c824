import { spawnSync } from "node:child_process"
import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import type { TestProject } from "vitest/node"

/** Makes the folder for the data directories of `sharedServer.ts`, and stops their servers after the run. */
export default ({ provide }: TestProject) => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "pn-shared-")))
  provide("sharedStores", folder)
  return () => {
    for (const name of readdirSync(folder)) {
      const env = { HOME: folder, PLANNOTATOR_DATA_DIR: join(folder, name) }
      spawnSync(process.execPath, ["dist/plannotator.cjs", "stop"], { env })
    }
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  }
}
