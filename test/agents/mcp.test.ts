import { execFile } from "node:child_process"
import { promisify } from "node:util"
import { beforeAll, expect, test } from "vitest"
import { hostProgram } from "../../scripts/ensure-hosts.mjs"
import { openedIn } from "../support/mcpClient.ts"
import { reopeningIn, replyCallIn } from "../support/nextSteps.ts"
import { person } from "../support/person.ts"
import { type Sandbox, sandbox } from "../support/sandbox.ts"
import { anthropic } from "./support/anthropic.ts"
import { claude } from "./support/claude.ts"
import { hostEnvironment, opening } from "./support/hostEnvironment.ts"
import { type Model, type Script, scriptedModel } from "./support/model.ts"
import { NOTES, sending, TOOL } from "./support/obedient.ts"
import { openai } from "./support/openai.ts"

beforeAll(() => void ["inspector", "claude", "copilot"].map(hostProgram))

const SERVER = { command: "plannotator", args: ["mcp", "--wait", "1"] }
const PROMPT = "Show me the notes"

const run = (box: Sandbox, name: string, args: Array<string>, env = {}) =>
  promisify(execFile)(hostProgram(name), args, { cwd: box.root, env: { ...hostEnvironment(box), ...env } })

test("the MCP Inspector lists the tools and collects a verdict, with a new server for each call", async () => {
  const box = sandbox(NOTES)
  const server = { ...SERVER, env: hostEnvironment(box) }
  const config = box.write("~/mcp.json", JSON.stringify({ mcpServers: { plannotator: server } }))
  const inspect = async (...args: Array<string>) =>
    JSON.parse((await run(box, "inspector", ["--cli", "--config", config, "--server", "plannotator", ...args])).stdout)
  const call = async (...fields: Array<string>) =>
    (await inspect("--method", "tools/call", "--tool-name", "plannotator", "--tool-arg", ...fields)).content[0].text

  const { tools } = await inspect("--method", "tools/list")
  expect(tools.map(({ name }) => name)).toEqual(["plannotator", "submit_plan"])
  const { id, url } = openedIn(await call("action=annotate", "target=notes.md", `cwd=${box.root}`))
  expect(await call("action=wait", `session=${id}`)).toContain("still open")
  await sending(await person({ url }), "At noon")
  expect(await call("action=wait", `session=${id}`)).toContain("At noon")
})

/** A model that opens the notes, and from then on does only what each result tells it to. */
const following =
  (tool: string): Script =>
  ({ tools, parts, news }) => {
    if (!tools.includes(tool)) return undefined
    const results = parts.flatMap(({ kind, text }) => (kind === "result" ? text : []))
    const latest = results.at(-1)
    if (!news.some(({ kind }) => kind === "result"))
      return { tool, input: { action: "annotate", target: "notes.md", gate: true } }
    if (/is (still )?open/.test(latest)) return { tool, input: { action: "wait", session: openedIn(results[0]).id } }
    if (latest.includes("# File Feedback")) return { tool, input: replyCallIn(latest, { 1: "Moved" }) }
    return latest.includes("Replied in") ? { tool, input: JSON.parse(reopeningIn(results.at(-2))) } : undefined
  }

// Neither has its plugin or its hooks here.
const AGENTS = {
  "Claude Code": {
    wire: anthropic,
    tool: TOOL,
    turn: (box: Sandbox, model: Model) => {
      const args = ["--allowedTools", TOOL, "--mcp-config", JSON.stringify({ mcpServers: { plannotator: SERVER } })]
      const session = claude(box, model, { plugin: false, args, env: { ENABLE_TOOL_SEARCH: "false" } })
      session.type(PROMPT)
    }
  },
  "Copilot CLI": {
    wire: openai,
    tool: "plannotator-plannotator",
    turn: (box: Sandbox, { origin }: Model) => {
      const plannotator = { ...SERVER, tools: ["*"], env: hostEnvironment(box) }
      box.write("~/.copilot/mcp-config.json", JSON.stringify({ mcpServers: { plannotator } }))
      return run(box, "copilot", ["--allow-tool", "plannotator", "-p", PROMPT], {
        COPILOT_OFFLINE: "true",
        COPILOT_AUTO_UPDATE: "false",
        COPILOT_PROVIDER_BASE_URL: `${origin}/v1`,
        COPILOT_MODEL: "scripted"
      })
    }
  }
}

test.each(Object.entries(AGENTS))(
  "%s waits over several calls, through two rounds",
  async (_, { wire, tool, turn }) => {
    const [box, model] = [sandbox(NOTES), await scriptedModel(wire, following(tool))]
    const ended = turn(box, model)
    const reader = await person(await opening(box))
    await expect.poll(() => model.told("still open").length, { timeout: 30_000 }).toBeGreaterThan(1)
    await sending(reader, "At noon")
    expect((await opening(box, 2)).id).toBe(reader.view.id)
    expect(await reader.reload()).toMatchObject({ request: { round: 2 }, uncollected: false })
    await reader.approve()
    await model.hears("The user approved.")
    await ended
    expect(model.told("At noon")).toHaveLength(1)
  }
)
