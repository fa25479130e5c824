// Starting a server is most of a short test's time. These sandboxes use one that all of a worker's files share, so they
// suit a test that looks only at its own reviews, and leaves the server and `config.json` alone.
import { rmSync } from "node:fs"
import { join } from "node:path"
import { inject, onTestFinished } from "vitest"
import { withRepository } from "./repository.ts"
import { type Content, sandbox as ownSandbox, type SandboxOptions } from "./sandbox.ts"

export const sandbox = (files?: Record<string, Content>, options?: SandboxOptions) => {
  const dataDir = join(inject("sharedStores"), String(process.pid))
  onTestFinished(() => rmSync(join(dataDir, "page-settings.json"), { force: true }))
  return ownSandbox(files, { dataDir, ...options })
}

export const repository = (files?: Record<string, Content>, options?: SandboxOptions) =>
  withRepository(sandbox({}, options), files)
