// Sets up what the tests need, so that `npm test` works in a fresh clone. It imports no package: there may be none yet.
import { existsSync } from "node:fs"
import { ensurePrograms, fail, installFromDebian, onPath, run } from "./programs.mjs"

/** Each program that the tests run, with the Debian package that holds it. */
const PROGRAMS = {
  chromium: "chromium",
  git: "git",
  ...(process.platform === "linux" && { prlimit: "util-linux", ps: "procps" })
}

if (!existsSync("node_modules/vitest") && !run("npm", "ci", "--include=dev"))
  fail("`npm ci` failed, so the tests cannot run. Its own message is above.")

// The same engine with no window runs the browser's tests in three fifths of the time. They can do without it.
const HEADLESS = "chromium-headless-shell"
if (process.getuid?.() === 0 && onPath("apt-get") && !onPath(HEADLESS)) installFromDebian([HEADLESS])

ensurePrograms(PROGRAMS, "npm test")
