import { spawn } from "node:child_process"
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync
} from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join, resolve } from "node:path"
import { fileURLToPath } from "node:url"
import { onTestFinished } from "vitest"

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url))

export type Content = string | Uint8Array | { symlink: string }
export type Variables = Record<string, string | undefined>

export interface RunOptions {
  stdin?: string | Uint8Array
  env?: Variables
  cwd?: string
  /** Another copy of the built files. */
  dist?: string
  uid?: number
}

export interface SandboxOptions extends Pick<RunOptions, "env" | "dist" | "uid"> {
  dataDir?: string
}

export interface Result {
  exit: number | null
  stdout: string
  stderr: string
}

const pause = () => new Promise((done) => setTimeout(done, 5))

const isAlive = (pid: number): boolean => {
  try {
    // A zombie still takes signals where nothing reaps orphans, as in a container.
    if (process.platform === "linux") return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

export const end = (pid: number): void => {
  try {
    process.kill(pid, "SIGKILL")
  } catch {}
}

/** The live processes that have this home. Only a sandbox hands out its own, so it started them, however indirectly. */
export const processesIn = (home: string): Array<{ pid: number; command: string }> =>
  (process.platform === "linux" ? readdirSync("/proc") : []).flatMap((name) => {
    try {
      const pid = Number(name)
      if (!pid || pid === process.pid || !readFileSync(`/proc/${pid}/environ`, "utf8").includes(`HOME=${home}\0`))
        return []
      return { pid, command: readFileSync(`/proc/${pid}/cmdline`, "utf8") }
    } catch {
      return []
    }
  })

/** A sandbox that outlives one test. Call `dispose` when done with it. */
export const lastingSandbox = (files: Record<string, Content> = {}, settings: SandboxOptions = {}) => {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), "pn-")))
  const [root, home] = [join(parent, "root"), join(parent, "home")]
  const dataDir = resolve(parent, settings.dataDir ?? "data")
  const running = new Set<{ kill(signal: NodeJS.Signals): unknown }>()
  mkdirSync(root)
  mkdirSync(home)

  /** Writes under the root, or under the home for `~/`, and gives the absolute path. */
  const write = (name: string, content: Content): string => {
    const path = name.startsWith("~/") ? join(home, name.slice(2)) : resolve(root, name)
    mkdirSync(dirname(path), { recursive: true })
    if (typeof content === "object" && "symlink" in content) symlinkSync(content.symlink, path)
    else writeFileSync(path, content)
    return path
  }
  for (const [name, content] of Object.entries(files)) write(name, content)

  const start = (args: ReadonlyArray<string>, options: RunOptions = {}) => {
    const child = spawn(process.execPath, [join(options.dist ?? settings.dist ?? DIST, "plannotator.cjs"), ...args], {
      cwd: resolve(root, options.cwd ?? "."),
      uid: options.uid ?? settings.uid,
      env: {
        PATH: process.env.PATH,
        HOME: home,
        PLANNOTATOR_DATA_DIR: dataDir,
        PLANNOTATOR_BROWSER: "none",
        ...settings.env,
        ...options.env
      }
    })
    running.add(child)
    const output = { stdout: "", stderr: "" }
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text
      })
    }
    child.stdin.on("error", () => {}).end(options.stdin ?? "")
    const done = new Promise<Result>((finish, fail) =>
      child.on("error", fail).on("close", (exit) => {
        running.delete(child)
        finish({ exit, ...output })
      })
    )
    return { child, done, output }
  }

  const run = (args: ReadonlyArray<string>, options?: RunOptions): Promise<Result> => start(args, options).done

  let openings = 0

  /** Starts a command and returns once its review is ready. `done` is the command's ending. */
  const open = async (args: ReadonlyArray<string>, options: RunOptions = {}) => {
    const readyFile = join(parent, `ready-${++openings}`)
    const started = start(args, { ...options, env: { PLANNOTATOR_READY_FILE: readyFile, ...options.env } })
    for (;;) {
      const hasEnded = !running.has(started.child)
      const line = existsSync(readyFile) ? readFileSync(readyFile, "utf8") : ""
      if (line.endsWith("\n")) {
        const ready: { id: string; url: string; port: number; isRemote: boolean; target: unknown } = JSON.parse(line)
        return { ...ready, ...started }
      }
      if (hasEnded) throw new Error(`No review opened: ${started.output.stderr}`, { cause: await started.done })
      await pause()
    }
  }

  const recordFile = join(dataDir, "server", "server.json")

  /** The record of the last server that started. */
  const server = (): { pid: number; port: number; bind: string; build: number; ownerKey: string } =>
    JSON.parse(readFileSync(recordFile, "utf8"))

  const hasServer = (): boolean => existsSync(recordFile) && isAlive(server().pid)

  /** Ends the server as a crash would. A command that is waiting starts another. */
  const killServer = async (): Promise<void> => {
    if (!hasServer()) return
    const { pid } = server()
    process.kill(pid, "SIGKILL")
    while (isAlive(pid)) await pause()
  }

  const dispose = async (): Promise<void> => {
    for (const child of running) child.kill("SIGKILL")
    while (running.size > 0) await pause()
    // A data directory elsewhere is another sandbox's, and that one ends the server.
    const ownsServer = dataDir.startsWith(parent)
    if (ownsServer) await killServer()
    // A plugin in the test's own process would go on starting the command.
    rmSync(join(home, "bin"), { recursive: true, force: true })
    for (;;) {
      const left = processesIn(home).filter(({ command }) => ownsServer || !command.includes("server.cjs"))
      if (left.length === 0) break
      for (const { pid } of left) end(pid)
      await pause()
    }
    rmSync(parent, { recursive: true, force: true, maxRetries: 3 })
  }

  return { parent, root, home, dataDir, write, start, run, open, server, hasServer, killServer, dispose }
}

/** A temporary root, home and data directory in which the built command runs. It is removed when the test ends. */
export const sandbox = (files?: Record<string, Content>, options?: SandboxOptions) => {
  const box = lastingSandbox(files, options)
  onTestFinished(box.dispose)
  return box
}

/** A copy of the build whose command and server run this code first. Pass it as `dist`. */
export const buildStartingWith = (box: Sandbox, code: string): string => {
  const dist = join(box.parent, "altered")
  cpSync(DIST, dist, { recursive: true })
  for (const file of ["plannotator.cjs", "server.cjs"].map((name) => join(dist, name)))
    writeFileSync(file, `{${code}}\n${readFileSync(file, "utf8").replace(/^#!.*/, "")}`)
  return dist
}

export type Sandbox = ReturnType<typeof sandbox>
export type Opened = Awaited<ReturnType<Sandbox["open"]>>
