import { spawn } from "node:child_process"
import { once } from "node:events"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { pathToFileURL } from "node:url"
import { onTestFinished } from "vitest"
import { DIST, type Sandbox, type Variables } from "./sandbox.ts"

interface Options {
  cwd?: string
  roots?: Array<string>
  args?: Array<string>
  env?: Variables
}

/** `plannotator mcp` with a client that writes the protocol by hand, so that it can also misbehave. */
export const mcpClient = async (box: Sandbox, { cwd = box.root, roots, args = [], env: more }: Options = {}) => {
  const env = { PATH: process.env.PATH, HOME: box.home, PLANNOTATOR_DATA_DIR: box.dataDir, PLANNOTATOR_BROWSER: "none" }
  const child = spawn(process.execPath, [join(DIST, "plannotator.cjs"), "mcp", ...args], {
    cwd,
    env: { ...env, ...more }
  })
  const exited = once(child, "exit")
  child.stdin.on("error", () => {})
  const write = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
  const waiting = new Map<number, (result: never) => void>()
  // A line that is not protocol throws here, and fails the run.
  createInterface(child.stdout).on("line", (line) => {
    const { id, method, result, error } = JSON.parse(line)
    if (method !== "roots/list") return waiting.get(id)(result ?? error)
    write({ id, result: { roots: roots.map((root) => ({ uri: pathToFileURL(root).href })) } })
  })

  let id = 0
  const request = (method: string, params: object) =>
    new Promise<{ isError: boolean; content: Array<{ text: string }> }>((answered) => {
      waiting.set(++id, answered)
      write({ id, method, params })
    })

  /** Ends it as closing the editor would, and gives the exit code. */
  const quit = async () => {
    child.stdin.end()
    return (await exited)[0]
  }
  onTestFinished(quit)

  const clientInfo = { name: "editor", version: "1" }
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: roots ? { roots: {} } : {}, clientInfo })
  write({ method: "notifications/initialized" })

  const call = async (input: object, name = "plannotator") => {
    const { isError, content } = await request("tools/call", { name, arguments: input })
    return { isError, text: content[0].text }
  }

  return {
    child,
    exited,
    quit,
    call,
    open: async (input: object, name?: string) => openedIn((await call(input, name)).text),
    wait: (session: string) => call({ action: "wait", session }),
    cancelLast: () => write({ method: "notifications/cancelled", params: { requestId: id } })
  }
}

export const openedIn = (text: string) => {
  const [, id, url] = /\((pn-\w+)\) is open.*^URL: (\S+)/ms.exec(text) ?? []
  if (!url) throw new Error(`No review opened: ${text}`)
  return { id, url }
}
