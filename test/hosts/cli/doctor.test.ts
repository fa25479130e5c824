import { chmodSync, existsSync, rmSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { PLAN } from "../../support/commands.ts"
import { newHome, snapshot } from "../../support/home.ts"

/** The lines marked as broken, each with the fix under it. */
const problems = async (box: ReturnType<typeof newHome>, env = {}) => {
  const { exit, stdout } = await box.plannotator("doctor", { env })
  const found = stdout.match(/✗.*(\n +→ .*)?/g) ?? []
  expect(exit).toBe(found.length > 0 ? 1 : 0)
  return found.map((problem) => problem.replace(/\s+/g, " "))
}

const saying = (...patterns: Array<RegExp>) => patterns.map((pattern) => expect.stringMatching(pattern))

test("a new machine is healthy, and doctor leaves it as it was", async () => {
  const box = newHome({ "~/.claude/settings.json": "{}" })
  const before = snapshot(box.parent)
  const { exit, stdout } = await box.plannotator("doctor")
  expect(exit).toBe(0)
  for (const line of [/✓ Node/, /✓ git/, /· Server +Not running/, /! Claude Code +Installed, but not set up/]) {
    expect(stdout).toMatch(line)
  }
  expect(snapshot(box.parent)).toEqual(before)
  expect(existsSync(box.dataDir)).toBe(false)
})

test("it names every problem of the machine at once, with its fix", async () => {
  const box = newHome({ file: "" })
  for (const name of ["git", "plannotator"]) rmSync(join(box.bin, name))
  const env = { PLANNOTATOR_BROWSER: "netscape", PLANNOTATOR_DATA_DIR: "file/data", PLANNOTATOR_PORT: "http" }
  expect(await problems(box, env)).toEqual(
    saying(/not on the PATH.*→/, /git.*→/, /netscape was not found.*→/, /file is not a folder.*→/, /PORT.*Expected/)
  )
})

test("it notices another plannotator that comes first, and a config that cannot be read", async () => {
  const box = newHome({ "old/plannotator": "#!/bin/sh\necho plannotator 0.0.1\n", "../data/config.json": "{" })
  chmodSync(join(box.root, "old/plannotator"), 0o755)
  expect(await problems(box, { PATH: `${box.root}/old:${box.bin}` })).toEqual(
    saying(/old\/plannotator, which is not this version/, /config\.json.*→/)
  )
})

test("a command that only npx has put on the PATH does not count", async () => {
  const box = newHome({ "node_modules/.bin/plannotator": { symlink: "../../../bin/plannotator" } })
  const env = { PATH: `${box.root}/node_modules/.bin`, npm_command: "exec" }
  expect((await box.plannotator("setup pi", { env })).stdout).toContain("`plannotator` is not on the PATH")
})

test("it reports a running server, and one that a variable disagrees with", async () => {
  const box = newHome(PLAN)
  const { port } = await box.open(["annotate", "plan.md", "--no-wait"])
  expect((await box.plannotator("doctor")).stdout).toContain(`Running on 127.0.0.1:${port}`)
  expect(await problems(box, { PLANNOTATOR_PORT: String(port + 1) })).toEqual(saying(/Server.*plannotator stop/))
})

test("it finds wiring that has been damaged, doubled or turned off since", async () => {
  const box = newHome()
  await box.plannotator("setup claude opencode pi")
  box.write("~/.claude/settings.json", '{"disableAllHooks": true, "enabledPlugins": {"plannotator@plannotator": true}}')
  box.write("~/.config/opencode/opencode.json", "{}")
  rmSync(join(box.home, ".pi/agent/extensions/plannotator/package.json"))
  expect(await problems(box)).toEqual(
    saying(
      /Another Plannotator.*uninstall/,
      /disableAllHooks/,
      /entry in .*opencode.json is missing/,
      /package.json is missing.*setup pi/
    )
  )
  box.write("~/.claude/settings.json", "{}")
  await box.plannotator("setup")
  expect(await problems(box)).toEqual([])
})
