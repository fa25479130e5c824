import { execFile, execFileSync } from "node:child_process"
import { once } from "node:events"
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { createInterface } from "node:readline"
import { promisify } from "node:util"

const COMMAND = resolve("dist/plannotator.cjs")

/** Loads a review's page and its script, and presses Close. */
const visit = async (url) => {
  const html = await (await fetch(url)).text()
  await (await fetch(url + /src="(app[^"]+)"/.exec(html)[1])).text()
  const { view } = JSON.parse(/<script id="boot"[^>]*>(.*?)<\/script>/.exec(html)[1])
  const headers = { origin: new URL(url).origin, "content-type": "application/json" }
  const call = async (name, payload) =>
    (await fetch(`${url}api/${name}`, { method: "POST", headers, body: JSON.stringify(payload) })).text()
  await call("projectFiles", {})
  await call("decide", { decision: "dismissed", request: view.request.id, revision: 1, verdicts: 0 })
}

/** Runs reviews, so that the command and the server leave their code caches (see `launcher.cjs`). */
export const warmUp = async () => {
  // A home of its own, so that a build changes no agent's wiring.
  const home = mkdtempSync(join(tmpdir(), "plannotator-build-"))
  const cwd = join(home, "project")
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, PLANNOTATOR_BROWSER: "none" }
  const options = { cwd, env, timeout: 60_000 }

  const run = (args, stdin = "") => {
    const ending = promisify(execFile)(process.execPath, [COMMAND, ...args], options)
    ending.child.stdin.end(stdin)
    return ending
  }

  const review = (args, stdin) => {
    const ending = run(args, stdin)
    const lines = createInterface(ending.child.stderr)
    lines.on("line", (line) => line.includes("session ready") && lines.emit("link", /http\S+/.exec(line)[0]))
    return Promise.all([ending, once(lines, "link").then(([url]) => visit(url))])
  }

  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=build", "-c", "user.email=build@localhost", ...args], {
      ...options,
      stdio: "ignore"
    })

  try {
    mkdirSync(cwd)
    copyFileSync("examples/plan.md", join(cwd, "plan.md"))
    await review(["annotate", "plan.md"])
    await review(["last", "--stdin"], "Sail at dawn.")
    const opening = { op: "open", cwd, wording: { text: "plan.md" }, conversation: { host: "pi", id: "build" } }
    await run(["plugin"], JSON.stringify({ protocol: 1, ...opening }))
    git("init")
    git("add", ".")
    git("commit", "-m", "Add the plan")
    writeFileSync(join(cwd, "plan.md"), "Sail at dusk.\n", { flag: "a" })
    await review(["review"])
  } catch (error) {
    console.warn(`The build is usable, but could not try a review: ${error.message}`)
  } finally {
    await run(["stop"])
    rmSync(home, { recursive: true, force: true, maxRetries: 3 })
  }
}
