import { type ChildProcessWithoutNullStreams, spawnSync } from "node:child_process"
import { once } from "node:events"
import { createInterface } from "node:readline"
import spawn from "cross-spawn"
import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type { Variables } from "../domain/machine/variables.ts"
import { MEGABYTE } from "../domain/targets/fileTypes.ts"
import { findProgram } from "./findProgram.ts"

export interface Program {
  readonly file: string
  readonly args: ReadonlyArray<string>
  readonly env: Variables
  readonly cwd?: string
  readonly input?: Uint8Array | string | undefined
  /** Past either limit the program is ended. The second counts both of its outputs. */
  readonly seconds: number
  readonly mostBytes: number
  readonly onLine?: (line: string) => void
  /** It starts other programs, which have to end with it. It then has no terminal to ask for a password on. */
  readonly isLauncher?: boolean
}

export interface Ended {
  /** Null if a signal ended it. */
  readonly code: number | null
  readonly stdout: Buffer
  readonly stderr: string
  /** For a failure: its stderr, or else how it ended. */
  readonly complaint: string
}

/** The program did not run to its end. Each caller turns this into a failure that names what it was for. */
export class ProcessFailed extends Data.TaggedError("ProcessFailed")<{
  readonly problem: "missing" | "notStarted" | "timedOut" | "tooMuchOutput"
  readonly message: string
}> {}

const GRACE_MILLIS = 2000
const IS_WINDOWS = process.platform === "win32"

const signal = (pid: number, isGroup: boolean, name: NodeJS.Signals): void => {
  try {
    if (IS_WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true })
    else process.kill(isGroup ? -pid : pid, name)
  } catch {
    // It has ended.
  }
}

/** The programs that must not outlive this process. */
const running = new Set<() => void>()
const stopAll = (): void => {
  for (const stop of running) stop()
}
const forget = (stop: () => void): boolean => {
  const wasRunning = running.delete(stop)
  if (running.size === 0) process.off("exit", stopAll)
  return wasRunning
}

const run = ({ file, args, env, cwd, input, seconds, mostBytes, onLine, isLauncher = false }: Program) =>
  Effect.async<Ended, ProcessFailed>((resume) => {
    // Windows would look in the working directory first, and run a `git.exe` that is part of the change under review.
    const program = IS_WINDOWS && !/[\\/]/.test(file) ? findProgram(file, env) : file
    if (!program) return resume(new ProcessFailed({ problem: "missing", message: `${file} is not on the PATH` }))
    const options = { cwd, env, detached: isLauncher && !IS_WINDOWS, windowsHide: true }
    const child = spawn(program, args, options) as ChildProcessWithoutNullStreams
    const stop = (): void => {
      const { pid } = child
      if (!forget(stop) || !pid) return
      signal(pid, isLauncher, "SIGTERM")
      const insisting = setTimeout(() => signal(pid, isLauncher, "SIGKILL"), GRACE_MILLIS)
      child.once(isLauncher ? "close" : "exit", () => clearTimeout(insisting))
    }
    const fail = (problem: ProcessFailed["problem"], message: string): void => {
      stop()
      resume(new ProcessFailed({ problem, message }))
    }
    if (running.add(stop).size === 1) process.on("exit", stopAll)
    // A timer of its own, since Effect's timeout would wait for a caller that cannot be interrupted.
    const giveUp = () => fail("timedOut", `Gave up after ${seconds} seconds.`)
    const timer = Number.isFinite(seconds) ? setTimeout(giveUp, seconds * 1000).unref() : undefined

    let bytes = 0
    const gathered = (stream: NodeJS.ReadableStream): ReadonlyArray<Buffer> => {
      const chunks: Array<Buffer> = []
      stream.on("data", (chunk: Buffer) => {
        bytes += chunk.length
        if (bytes <= mostBytes) chunks.push(chunk)
        else fail("tooMuchOutput", `It printed more than ${mostBytes / MEGABYTE} MB.`)
      })
      return chunks
    }
    const [out, errors] = [gathered(child.stdout), gathered(child.stderr)]
    if (onLine) createInterface(child.stdout).on("line", onLine)
    child.stdin.on("error", () => {}).end(input)
    child.on("error", ({ code, message }: NodeJS.ErrnoException) =>
      fail(code === "ENOENT" ? "missing" : "notStarted", message)
    )
    child.on("close", (code, killedBy) => {
      clearTimeout(timer)
      forget(stop)
      const stderr = Buffer.concat(errors).toString()
      const complaint = stderr.trim() || `It ended with ${killedBy ?? `exit code ${code}`}.`
      resume(Effect.succeed({ code, stdout: Buffer.concat(out), stderr, complaint }))
    })
    return Effect.sync(stop)
  })

/** Starts a program that goes on without us, such as a browser. */
const launch = (file: string, args: ReadonlyArray<string>) =>
  Effect.tryPromise(() => {
    const child = spawn(file, args, { detached: true, stdio: "ignore" })
    child.unref()
    return once(child, "spawn")
  })

/** Runs other programs. It needs no layer, since the real one is the default. */
export class Process extends Context.Reference<Process>()("Process", { defaultValue: () => ({ run, launch }) }) {}

/** Runs a program to its end, whatever its exit code. Interrupting this ends the program. */
export const runProgram = (program: Program): Effect.Effect<Ended, ProcessFailed> =>
  Effect.flatMap(Process, ({ run }) => run(program))
