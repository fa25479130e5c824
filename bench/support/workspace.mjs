import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { pipeline } from "node:stream"
import { setTimeout as pause } from "node:timers/promises"
import { fileURLToPath } from "node:url"

export const PLANNOTATOR = fileURLToPath(new URL("../../dist/plannotator.cjs", import.meta.url))

/** The time on a clock that the browser shares. */
export const now = () => performance.timeOrigin + performance.now()

/** Runs `use` with an empty folder, home and data directory, and then ends whatever it started. */
export const inWorkspace = async (use) => {
  const home = mkdtempSync(join(tmpdir(), "pn-bench-"))
  const root = join(home, "root")
  const opener = join(home, "opener")
  const linkFile = join(home, "link")
  const env = { PATH: process.env.PATH, HOME: home, BROWSER: opener }
  const cleanUps = []
  mkdirSync(root)
  writeFileSync(opener, '#!/bin/sh\necho "$1" > "$HOME/link"\n', { mode: 0o755 })

  const write = (name, content) => {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), content)
  }

  /** Starts Node with these arguments, and pipes the stream `input` into it. */
  const start = (args, input) => {
    const startedAt = now()
    const child = spawn(process.execPath, args, {
      cwd: root,
      env,
      stdio: [input ? "pipe" : "ignore", "ignore", "ignore"]
    })
    // It may stop reading before the end.
    if (input) pipeline(input, child.stdin, () => {})
    const ended = once(child, "exit").then(([code]) => ({ code, at: now() }))
    cleanUps.push(() => child.kill("SIGKILL") && ended)

    /** The link that it hands to the browser. */
    const link = async () => {
      while (!child.exitCode && now() < startedAt + 30_000) {
        const line = existsSync(linkFile) ? readFileSync(linkFile, "utf8") : ""
        if (line.endsWith("\n")) return line.trim()
        await pause(1)
      }
      throw new Error(`node ${args.join(" ")} opened no page`)
    }

    /** When it exits. Another exit code means that something else was timed. */
    const exit = async (expected = 0) => {
      const { code, at } = await ended
      if (code !== expected) throw new Error(`node ${args.join(" ")} exited with ${code}`)
      return at
    }
    return { pid: child.pid, startedAt, link, exit }
  }

  try {
    return await use({ root, write, start, onEnd: (cleanUp) => cleanUps.push(cleanUp) })
  } finally {
    for (const cleanUp of [...cleanUps]) await cleanUp()
    if (existsSync(join(home, ".plannotator"))) await start([PLANNOTATOR, "stop"]).exit()
    rmSync(home, { recursive: true, force: true })
  }
}
