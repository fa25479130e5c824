import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { expect, onTestFinished } from "vitest"
import { hostProgram } from "../../../scripts/ensure-hosts.mjs"
import { DIST, type Sandbox, type Variables } from "../../support/sandbox.ts"
import { hostEnvironment, killTree, setUp } from "./hostEnvironment.ts"
import type { Model } from "./model.ts"

export const MARKETPLACE = join(DIST, "claude-code")
export const PLUGIN = join(MARKETPLACE, "plannotator")
export const API_KEY = "sk-ant-not-a-key-for-a-scripted-model"

/** The first call installs it, so make one in a `beforeAll`. */
export const claudeProgram = (): string => hostProgram("claude")

export const claudeEnvironment = (box: Sandbox, model: Pick<Model, "origin">, more: Variables = {}) => {
  const shared = hostEnvironment(box)
  return {
    ...shared,
    CLAUDE_CONFIG_DIR: join(box.home, ".claude"),
    CLAUDE_CODE_TMPDIR: shared.TMPDIR,
    ANTHROPIC_API_KEY: API_KEY,
    ANTHROPIC_BASE_URL: model.origin,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_ERROR_REPORTING: "1",
    DISABLE_AUTOUPDATER: "1",
    ...more
  }
}

/** Runs a subcommand that asks nothing of the model, such as `plugin install`. */
export const claudeCommand = (box: Sandbox, model: Model, ...args: Array<string>) =>
  spawnSync(claudeProgram(), args, { cwd: box.root, env: claudeEnvironment(box, model), encoding: "utf8" })

/** A copy of the plugin as a Claude Code that loads no mods sees it. */
export const pluginWithoutMod = (box: Sandbox): string => {
  const copy = mkdtempSync(join(box.parent, "plugin-"))
  cpSync(PLUGIN, copy, { recursive: true })
  const file = join(copy, "hooks", "hooks.json")
  writeFileSync(file, JSON.stringify({ hooks: JSON.parse(readFileSync(file, "utf8")).hooks }))
  return copy
}

export interface ClaudeOptions {
  mode?: "default" | "plan" | "acceptEdits"
  /** Another copy of the plugin, or `false` for only what is installed in the sandbox. */
  plugin?: string | false
  args?: Array<string>
  env?: Variables
}

/** Unless a test brings its own copy, the plugin is installed as a person would. */
export const claudeArguments = (box: Sandbox, { mode = "default", plugin, args = [] }: ClaudeOptions) => {
  if (plugin === undefined) setUp(box, "claude")
  return [...["--permission-mode", mode], ...(plugin ? ["--plugin-dir", plugin] : []), ...args]
}

const STREAMING = "-p --input-format stream-json --output-format stream-json --verbose --permission-prompt-tool stdio"

type Event = { type: string; subtype?: string; request?: Record<string, unknown> } & Record<string, unknown>

/** One conversation with the real Claude Code, as an editor drives it. It ends with the test. */
export const claude = (box: Sandbox, model: Model, options: ClaudeOptions = {}) => {
  const child = spawn(claudeProgram(), [...STREAMING.split(" "), ...claudeArguments(box, options)], {
    cwd: box.root,
    env: claudeEnvironment(box, model, options.env),
    detached: true,
    stdio: ["pipe", "pipe", "inherit"]
  })
  const exited = once(child, "exit")
  const events: Array<Event> = []
  createInterface(child.stdout).on("line", (line) => line.startsWith("{") && events.push(JSON.parse(line)))
  child.stdin.on("error", () => {})
  const write = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`)

  /** Ends it as a crash would, with the hooks that it started. */
  const kill = async () => {
    if (child.pid && child.exitCode === null && child.signalCode === null) killTree(child.pid)
    await exited
  }
  onTestFinished(kill)

  /** Waits for the nth event, from 1, that passes the test. */
  const event = async (test: (event: Event) => boolean, n = 1): Promise<Event> => {
    await expect.poll(() => events.filter(test).length, { timeout: 30_000, interval: 20 }).toBeGreaterThanOrEqual(n)
    return events.filter(test)[n - 1]
  }
  const endsTurn = ({ type }: Event) => type === "result"
  const type = (content: string) => write({ type: "user", message: { role: "user", content } })

  return {
    events,
    event,
    kill,
    /** Types a prompt or a slash command. */
    type,
    /** The same, and waits for the next end of a turn. */
    say: (content: string) => {
      type(content)
      return event(endsTurn, events.filter(endsTurn).length + 1)
    },
    /** Waits until that many turns have ended. */
    settled: (turns: number) => event(endsTurn, turns),
    sessionId: () => events.findLast(({ session_id }) => session_id)?.session_id as string,
    /** Waits for Claude Code's own permission dialog, and gives the means to answer it. */
    dialog: async (tool: string, n = 1) => {
      const { request_id, request } = await event(({ request }) => request?.tool_name === tool, n)
      const answer = (response: object) =>
        write({ type: "control_response", response: { subtype: "success", request_id, response } })
      return {
        allow: () => answer({ behavior: "allow", updatedInput: request?.input }),
        deny: (message: string) => answer({ behavior: "deny", message })
      }
    },
    /** Ends it as closing the editor would. */
    quit: async () => {
      child.stdin.end()
      await exited
    }
  }
}

export type Claude = ReturnType<typeof claude>
