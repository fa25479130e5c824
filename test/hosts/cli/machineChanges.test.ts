import { spawnSync } from "node:child_process"
import { createHash } from "node:crypto"
import { once } from "node:events"
import { chmodSync, existsSync, rmSync } from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { PLAN } from "../../support/commands.ts"
import { newHome, snapshot } from "../../support/home.ts"
import { DIST } from "../../support/sandbox.ts"

type Home = ReturnType<typeof newHome>

const hooksIn = (box: Home, file: string) => JSON.parse(box.text(file)).hooks
const commandOf = (box: Home, file: string, event: string): string => hooksIn(box, file)[event][0].hooks[0].command
const [GEMINI, CODEX] = [".gemini/settings.json", ".codex/hooks.json"]

const shell = (box: Home, command: string, event: object = {}) => {
  const env = { HOME: box.home, PATH: `${box.bin}:/usr/bin:/bin`, PLANNOTATOR_DATA_DIR: box.dataDir }
  const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", command], {
    env,
    input: JSON.stringify(event),
    encoding: "utf8"
  })
  return { status, stdout, stderr }
}

test("the launcher starts Plannotator off the PATH and past a dead stand-in, and prefers one that runs", async () => {
  const box = newHome()
  const folder = join(box.root, "bob's $HOME")
  await box.plannotator("setup codex", { env: { CODEX_HOME: folder } })
  const word = /write `(.*?)` for its name/.exec(box.text("../root/bob's $HOME/skills/plannotator-last/SKILL.md"))[1]
  const version = () => shell(box, `${word} --version`).stdout
  const onPath = (script: string) => chmodSync(box.write(join(box.bin, "plannotator"), `#!/bin/sh\n${script}\n`), 0o755)

  for (const name of ["plannotator", "node"]) rmSync(join(box.bin, name))
  expect(version()).toMatch(/^plannotator \d/)
  // Claude Code puts the launcher itself on the PATH.
  expect(shell(box, `PATH=$(dirname ${word}):$PATH; plannotator --version`).stdout).toMatch(/^plannotator \d/)
  onPath("exit 126")
  expect(version()).toMatch(/^plannotator \d/)
  onPath("echo installed since")
  expect(version()).toBe("installed since\n")
})

test("with Plannotator gone, every hook is silent but the one that holds a plan", async () => {
  const box = newHome()
  const dist = box.olderBuild()
  await box.plannotator("setup claude codex gemini copilot", { dist })
  for (const gone of [dist, join(box.bin, "plannotator")]) rmSync(gone, { recursive: true })
  const claude = ".claude/skills/plannotator/hooks/hooks.json"
  const copilot = hooksIn(box, ".copilot/hooks/plannotator.json").preToolUse[0].bash

  const turns = ["AgentMessage", "Plan"].map((type, turn) => ({ payload: { turn_id: `turn-${turn}`, item: { type } } }))
  const transcript_path = box.write("a rollout.jsonl", turns.map((turn) => JSON.stringify(turn)).join("\n"))

  const expectOnlyPlansToHear = () => {
    const others = [
      commandOf(box, GEMINI, "AfterTool"),
      commandOf(box, claude, "PostToolUse"),
      commandOf(box, CODEX, "Stop"),
      commandOf(box, CODEX, "UserPromptSubmit"),
      copilot
    ]
    for (const command of others)
      expect(shell(box, command, { turn_id: "turn-0", transcript_path })).toEqual({ status: 0, stdout: "", stderr: "" })
    const answer = (command: string, event?: object) => JSON.parse(shell(box, command, event).stdout)
    const why = expect.stringContaining("Plannotator cannot be started")
    expect(answer(commandOf(box, GEMINI, "BeforeTool"))).toEqual({ decision: "deny", reason: why })
    expect(answer(copilot, { toolName: "exit_plan_mode" })).toEqual({
      permissionDecision: "deny",
      permissionDecisionReason: why
    })
    expect(answer(commandOf(box, claude, "PermissionRequest")).hookSpecificOutput.decision).toEqual({
      behavior: "deny",
      message: why
    })
    expect(answer(commandOf(box, CODEX, "Stop"), { turn_id: "turn-1", transcript_path })).toEqual({
      systemMessage: why
    })
  }
  expectOnlyPlansToHear()
  // Settings that were copied to a machine without the launcher.
  for (const agent of [".gemini", ".codex", ".copilot"])
    rmSync(join(box.home, agent, "plannotator"), { recursive: true })
  expectOnlyPlansToHear()
})

/** Gemini CLI as the first release wired it, with a hook of the person's after ours, and then edited by them. */
const wiredByRelease = () => {
  const hook = (matcher: string, command = "plannotator") => ({ matcher, hooks: [{ type: "command", command }] })
  const [before, after, mine] = [hook("^exit_plan_mode$"), hook("write_file"), hook("x", "lint")]
  const hash = createHash("sha256").update("old").digest("hex")
  const receipt = {
    format: 1,
    files: Object.fromEntries(
      ["annotate", "review", "last"].map((name) => [`commands/plannotator-${name}.toml`, hash])
    ),
    folders: ["commands"],
    entries: Object.entries({ BeforeTool: before, AfterTool: after }).map(([event, value]) => ({
      file: "settings.json",
      isNewFile: false,
      path: ["hooks", event],
      as: "item",
      value,
      undo: { depth: 2 }
    }))
  }
  const box = newHome({
    "~/.gemini/plannotator-receipt.json": JSON.stringify(receipt),
    [`~/${GEMINI}`]: JSON.stringify({ hooks: { BeforeTool: [before, mine], AfterTool: [] } }, undefined, 2),
    "~/.gemini/commands/plannotator-annotate.toml": "old",
    "~/.gemini/commands/plannotator-review.toml": "mine"
  })
  return { box, mine }
}

test("the first commands after an upgrade update the wiring once, and leave what the person changed", async () => {
  const { box, mine } = wiredByRelease()
  const before = snapshot(box.home)
  await box.plannotator("doctor")
  await box.run([], { dist: box.olderBuild(), env: { PATH: box.bin } })
  expect(snapshot(box.home)).toEqual(before)

  const runs = await Promise.all([1, 2, 3].map(() => box.plannotator("sessions")))
  expect(runs.flatMap(({ stderr }) => stderr.match(/.*setup of.*/g) ?? [])).toEqual([
    expect.stringContaining("Updated the setup of Gemini CLI")
  ])
  expect(hooksIn(box, GEMINI)).toMatchObject({ BeforeTool: [{ matcher: "^exit_plan_mode$" }, mine], AfterTool: [] })
  expect(commandOf(box, GEMINI, "BeforeTool")).toContain("$HOME/.gemini/plannotator/bin/plannotator")
  expect(box.text(".gemini/commands/plannotator-annotate.toml")).toContain("--args-stdin")
  expect(box.text(".gemini/commands/plannotator-review.toml")).toBe("mine")
  expect(existsSync(join(box.home, ".gemini/commands/plannotator-last.toml"))).toBe(false)

  await box.plannotator("setup --remove")
  expect(hooksIn(box, GEMINI)).toEqual({ BeforeTool: [mine], AfterTool: [] })
  expect(Object.keys(snapshot(join(box.home, ".gemini"))).sort()).toEqual([
    "commands",
    "commands/plannotator-review.toml",
    "settings.json"
  ])
})

test("a hook follows a move of the installation, and brings back no plugin or entry that was removed", async () => {
  const box = newHome()
  const dist = box.olderBuild()
  await box.plannotator("setup pi claude cursor", { dist })
  for (const gone of [dist, join(box.home, ".claude/skills/plannotator")]) rmSync(gone, { recursive: true })
  box.write("~/.cursor/mcp.json", "{}")
  expect(await box.run([], { env: { PATH: box.bin } })).toMatchObject({ exit: 0, stdout: "", stderr: "" })
  expect(box.text(".pi/agent/extensions/plannotator/bin/plannotator")).toContain(DIST)
  expect(box.text(".pi/agent/extensions/plannotator/package.json")).toContain("plannotator-pi")
  expect([existsSync(join(box.home, ".claude/skills/plannotator")), box.text(".cursor/mcp.json")]).toEqual([
    false,
    "{}"
  ])
})

test("too old a Node gets one sentence, and passes no gate", async () => {
  const box = newHome(PLAN)
  const on = (version: string, line: string) => {
    const preload = box.write(
      `${version}.cjs`,
      `Object.defineProperty(process.versions, "node", { value: "${version}" })`
    )
    return box.plannotator(line, { env: { NODE_OPTIONS: `--require ${preload}` } })
  }
  const stderr = expect.stringMatching(/^Plannotator needs Node 20\.19 or later, and .* is Node \d.*\.\n$/)
  expect(await on("18.20.4", "annotate plan.md --gate")).toMatchObject({ exit: 1, stdout: "", stderr })
  expect(await on("20.9.0", "annotate plan.md --gate --json --require-approval")).toMatchObject({
    exit: 2,
    stdout: "",
    stderr
  })
  expect(await on("100.0.0", "--version")).toMatchObject({ exit: 0 })
})

test("a server that had to leave its last port says so, once", async () => {
  const box = newHome(PLAN)
  const { port } = await box.open(["annotate", "plan.md", "--no-wait"])
  await box.plannotator("stop")
  const squatter = createServer().listen(port, "127.0.0.1")
  onTestFinished(() => void squatter.close())
  await once(squatter, "listening")
  const open = async () => (await box.plannotator("annotate plan.md --no-wait")).stderr
  expect(await open()).toMatch(new RegExp(`Port ${port} is taken, so the server has moved to (\\d+)\\..*:\\1/`, "s"))
  expect(await open()).not.toContain("moved")
})
