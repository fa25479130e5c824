import { existsSync, renameSync } from "node:fs"
import { afterAll, beforeAll, expect, test } from "vitest"
import { person } from "../support/person.ts"
import { HOME, INSTALLED, PROJECT, windows } from "./wine.ts"

let pc: ReturnType<typeof windows>
beforeAll(() => {
  pc = windows()
})
afterAll(() => pc.dispose())

const STRICT = ["--gate", "--json", "--require-approval"]
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")

test("a file is sent back, revised and approved, across a restart of the server", async () => {
  pc.write(`${PROJECT}\\docs\\計画.md`, "# Plan\r\n\r\nSail at dawn.\r\n")
  const first = pc.plannotator(["annotate", "--args-stdin"], "docs\\計画.md --gate\r\n")
  const { url } = await first.opened()
  expect(await (await fetch(url)).text()).toContain("Sail at dawn.")
  const reader = await person({ url })
  await reader.comment("Too early.", { quote: "dawn" })
  await reader.send()
  expect(await first.done).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/計画\.md.*line 3.*dawn.*Too early\./s)
  })
  expect((await pc.plannotator(["stop"]).done).stderr).toContain("Stopped the server")

  // As PowerShell's `>` writes it.
  pc.write(`${PROJECT}\\docs\\計画.md`, utf16("# Plan\r\n\r\nSail at noon.\r\n"))
  const second = pc.plannotator(["annotate", "/c/my project/docs/計画.md", ...STRICT, "--result-file", "result.json"])
  expect(await second.opened()).toEqual({ url })
  await (await person({ url })).approve()
  const { exit, stdout } = await second.done
  expect([exit, JSON.parse(stdout).decision, pc.read(`${PROJECT}\\result.json`)]).toEqual([0, "approved", stdout])
})

test("a patch that PowerShell saved is reviewed", async () => {
  pc.write(`${PROJECT}\\change.patch`, utf16("--- a/a.js\r\n+++ b/a.js\r\n@@ -1 +1 @@\r\n-hoist()\r\n+reef()\r\n"))
  const review = pc.plannotator(["review", "--patch-file", "change.patch"])
  const reader = await person(await review.opened())
  await reader.comment("Why reef?")
  await reader.send()
  expect((await review.done).stdout).toMatch(/^# Code Review Feedback.*Why reef\?/s)
})

test("an agent's launcher works off the PATH and passes on exit codes, and setup leaves no trace", async () => {
  expect(await pc.plannotator(["setup", "claude", "gemini"]).done).toMatchObject({ exit: 0 })
  expect((await pc.plannotator(["doctor"]).done).stdout).toMatch(/✓ Claude Code.*✓ Gemini CLI/s)
  expect(pc.read(`${HOME}\\.claude\\skills\\plannotator\\skills\\plannotator-annotate\\SKILL.md`)).toContain(
    "| plannotator.cmd annotate"
  )
  const { hooks } = JSON.parse(pc.read(`${HOME}\\.claude\\skills\\plannotator\\hooks\\hooks.json`))
  const launcher = hooks.PermissionRequest[0].hooks[0].command.replaceAll("/", "\\")
  const launch = (args: Array<string>, stdin?: string) => pc.start(["cmd", "/d", "/c", launcher, ...args], stdin)

  const hook = launch([], JSON.stringify({ session_id: "s", tool_input: { plan: "# 航海\n\nSail." } }))
  await (await person(await hook.opened())).approve()
  expect(JSON.parse((await hook.done).stdout).hookSpecificOutput.decision).toMatchObject({
    behavior: "allow",
    updatedInput: { plan: "# 航海\n\nSail." }
  })
  expect(await launch(["annotate", "missing.md", ...STRICT]).done).toMatchObject({ exit: 2, stdout: "" })
  expect(await launch(["--can-start"]).done).toMatchObject({ exit: 0, stdout: "" })
  await pc.plannotator(["stop"]).done

  const [here, away] = [pc.onLinux(INSTALLED), pc.onLinux("C:\\away")]
  renameSync(here, away)
  expect(await launch(["--can-start"]).done).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining("cannot be started")
  })
  // As if installed anew, in a folder that is on the PATH.
  pc.write("C:\\windows\\plannotator.cmd", "@echo installed since\r\n@exit /b 3\r\n")
  expect(await launch([]).done).toMatchObject({ exit: 3, stdout: "installed since\r\n" })
  renameSync(away, here)

  expect(await pc.plannotator(["setup", "--remove"]).done).toMatchObject({ exit: 0 })
  expect([".claude", ".gemini"].filter((name) => existsSync(pc.onLinux(`${HOME}\\${name}`)))).toEqual([])
})
