import { existsSync, readFileSync } from "node:fs"
import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { runProgram } from "../../src/services/Process.ts"

const shell = (script: string, more = {}) =>
  runProgram({ file: "sh", args: ["-c", script], env: process.env, seconds: 60, mostBytes: 100_000, ...more })
const failureOf = (work) => Effect.runPromise(Effect.flip(Effect.uninterruptible(work)))
const isRunning = (pid: string) =>
  existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))

test("a program gets its input, and its outputs and exit code come back", async () => {
  const { code, stdout, complaint } = await Effect.runPromise(shell("cat; echo no >&2; exit 3", { input: "설계" }))
  expect([code, stdout.toString(), complaint]).toEqual([3, "설계", "no"])
})

test("a program that is missing, prints without end or hangs is named as that, also where nothing can interrupt", async () => {
  expect(await failureOf(shell("", { file: "no-such-program" }))).toMatchObject({ problem: "missing" })
  expect(await failureOf(shell("exec yes"))).toMatchObject({ problem: "tooMuchOutput" })
  expect(await failureOf(shell("exec yes >&2"))).toMatchObject({ problem: "tooMuchOutput" })
  expect(await failureOf(shell("exec sleep 600", { seconds: 0.01 }))).toMatchObject({ problem: "timedOut" })
})

test("interrupting a launcher ends what it started", async () => {
  const stopping = new AbortController()
  let pid = ""
  const onLine = (line: string) => {
    pid = line
    stopping.abort()
  }
  await Effect.runPromiseExit(shell("sleep 600 & echo $!; wait", { isLauncher: true, onLine }), stopping)
  expect(pid).toMatch(/^\d+$/)
  await expect.poll(() => isRunning(pid)).toBe(false)
})
