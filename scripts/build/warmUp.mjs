import { execFile } from "node:child_process"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"

const PATCH = "--- a/plan.md\n+++ b/plan.md\n@@ -1,2 +1,2 @@\n Sail\n-at dawn\n+at dusk\n"

/** Loads a review's page and its script, and presses Done. */
const visit = async ({ stdout }) => {
  const { url } = JSON.parse(stdout)
  const html = await (await fetch(url)).text()
  await (await fetch(url + /src="(app[^"]+)"/.exec(html)[1])).text()
  const { view } = JSON.parse(/<script id="boot"[^>]*>(.*?)<\/script>/.exec(html)[1])
  const body = JSON.stringify({ decision: "annotated", request: view.request.id, revision: 1, verdicts: 0 })
  const headers = { origin: new URL(url).origin, "content-type": "application/json" }
  await (await fetch(`${url}api/decide`, { method: "POST", headers, body })).text()
}

/** Runs reviews, so that the command and the server each leave a code cache (see `launcher.cjs`). */
export const warmUp = async () => {
  const dataDir = mkdtempSync(join(tmpdir(), "plannotator-build-"))
  const patch = join(dataDir, "change.patch")
  // A home of its own, so that a build changes no agent's wiring.
  const env = {
    PATH: process.env.PATH,
    HOME: dataDir,
    USERPROFILE: dataDir,
    PLANNOTATOR_DATA_DIR: dataDir,
    PLANNOTATOR_BROWSER: "none"
  }
  const run = (...args) => promisify(execFile)(process.execPath, ["dist/plannotator.cjs", ...args], { env })
  try {
    await visit(await run("annotate", "examples/plan.md", "--no-wait", "--json"))
    writeFileSync(patch, PATCH)
    await visit(await run("review", "--patch-file", patch, "--no-wait", "--json"))
  } catch (error) {
    console.warn(`The build is usable, but could not try a review: ${error.message}`)
  } finally {
    await run("stop")
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 3 })
  }
}
