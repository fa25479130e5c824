import { spawnSync } from "node:child_process"
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect } from "vitest"
import { DIST, processesIn, type Sandbox } from "../../support/sandbox.ts"

const readyFileOf = (box: Sandbox) => join(box.parent, "opened")

/** All that any host inherits: the sandbox's folders, and the built `plannotator` on the PATH. */
export const hostEnvironment = (box: Sandbox) => {
  const [bin, tmp] = [join(box.parent, "bin"), join(box.parent, "tmp")]
  if (!existsSync(bin)) {
    for (const folder of [bin, tmp]) mkdirSync(folder)
    symlinkSync(join(DIST, "plannotator.cjs"), join(bin, "plannotator"))
  }
  return {
    PATH: [bin, dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    HOME: box.home,
    TMPDIR: tmp,
    SHELL: "/bin/bash",
    TERM: "xterm-256color",
    LANG: "C.UTF-8",
    PLANNOTATOR_DATA_DIR: box.dataDir,
    PLANNOTATOR_BROWSER: "none",
    PLANNOTATOR_READY_FILE: readyFileOf(box)
  }
}

/** Wires a host into the sandbox's home with `plannotator setup`. */
export const setUp = (box: Sandbox, host: string): void => {
  const options = { cwd: box.root, env: hostEnvironment(box), encoding: "utf8" } as const
  const { status, stdout, stderr } = spawnSync("plannotator", ["setup", host], options)
  expect(status, stdout + stderr).toBe(0)
}

/** Ends a host and what it is running. Hooks have process groups of their own, and one left over would restart the server. */
export const killTree = (root: number): void => {
  const rows = spawnSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).stdout.split("\n")
  const tree = [root]
  for (const parent of tree) {
    for (const row of rows) {
      const [pid, ppid] = row.trim().split(/\s+/).map(Number)
      // The review server outlives a host, and is the sandbox's to end.
      if (ppid === parent && !row.includes("server.cjs")) tree.push(pid)
    }
  }
  for (const pid of tree) {
    try {
      process.kill(pid, "SIGKILL")
    } catch {
      // It has ended since it was listed.
    }
  }
}

/** Every opening of a review by a host in this sandbox, in order. */
export const openings = (box: Sandbox): Array<{ id: string; url: string; target: unknown }> =>
  (existsSync(readyFileOf(box)) ? readFileSync(readyFileOf(box), "utf8") : "")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line))

/** Waits for the nth of them, from 1. */
export const opening = async (box: Sandbox, n = 1) => {
  await expect.poll(() => openings(box).length, { timeout: 30_000 }).toBeGreaterThanOrEqual(n)
  return openings(box)[n - 1]
}

/** The commands through which a host's plugin is listening for verdicts. */
export const listeners = (box: Sandbox): Array<number> =>
  processesIn(box.home).flatMap(({ pid, command }) => (command.endsWith("\0plugin\0") ? pid : []))

/** Gives a verdict, and returns once the plugin holds it: the command that was listening has then given way to the next. */
export const untilClaimed = async (box: Sandbox, giveVerdict: () => Promise<unknown>): Promise<void> => {
  await expect.poll(() => listeners(box)).not.toEqual([])
  const before = listeners(box)
  await giveVerdict()
  await expect.poll(() => listeners(box).some((pid) => !before.includes(pid))).toBe(true)
}
