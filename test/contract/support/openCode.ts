import { handBack } from "../../../src/domain/agents/handBack.ts"
import type { Loader } from "./plugin.ts"

// Imported late, since the plugin finds its folder as it loads.
const load = async () => (await import("../../../src/hosts/opencode/index.ts")).default

const AGENTS = Object.entries({ maker: "allow", thinker: "deny" })

/** Both versions make an error result of what a tool throws. */
const resultOf = (call: Promise<string>) =>
  call.then(
    (text) => ({ isError: false, text }),
    ({ message }) => ({ isError: true, text: message })
  )

export const openCode1: Loader = async (record, sessionID, directory) => {
  const messages = []
  let turn: Promise<unknown> | undefined
  const answering = (answer) => async (request) => ({ data: await answer(request) })
  const session = {
    get: answering(({ path }) => path.id === sessionID && { directory, agent: "thinker" }),
    status: answering(() => (turn ? { [sessionID]: { type: "busy" } } : {})),
    messages: answering(() => messages),
    prompt: answering(({ body }) => Object.assign(record, { isBuilding: body.agent === "maker" })),
    promptAsync: answering(({ body: { parts } }) => {
      record.turns.push(parts[0].text)
      messages.push({ info: { role: "user", time: { created: Date.now() } }, parts })
    })
  }
  const agents = AGENTS.map(([name, action]) => ({ name, permission: [{ permission: "edit", pattern: "*", action }] }))
  const tui = { showToast: answering(({ body }) => record.shown.push(body.message)) }
  const client = { session, tui, app: { agents: answering(() => agents) } }
  const hooks = await (await load()).server({ directory, client } as never)
  const call = (name, input) => resultOf(hooks.tool[name].execute(input, { sessionID } as never))

  const shell = async (command) => {
    const [event, env] = [{ tool: "bash", sessionID, callID: "1", args: { command } }, {}]
    await hooks["tool.execute.before"](event, event)
    await hooks["shell.env"](event, { env })
    const result = { output: handBack(env, directory) }
    await hooks["tool.execute.after"](event, result)
    return result.output
  }
  return {
    // Only a throw keeps the command's template from the model.
    slash: (command, text) =>
      hooks["command.execute.before"]({ command, sessionID, arguments: text }, undefined as never).then(
        () => record.turns.push(text),
        () => {}
      ),
    tool: (input) => call("plannotator", input),
    shell: (command) => resultOf(shell(command)),
    submitPlan: (plan) => {
      const result = call("submit_plan", { plan })
      turn = result.then(() => {
        turn = undefined
      })
      return result
    },
    quit: hooks.dispose
  }
}

export const openCode2: Loader = async (record, sessionID, directory) => {
  const named = new Map()
  const hook = async (name, handler) => named.set(name, handler)
  const transform = async (edit) => edit({ add: ({ name, execute }) => named.set(name, execute) })
  let turn: Promise<unknown> | undefined
  const session = {
    hook,
    get: async (asked) => asked.sessionID === sessionID && { agent: "thinker", location: { directory } },
    wait: async () => void (await turn),
    prompt: async ({ text }) => record.turns.push(text),
    switchAgent: async ({ agent }) => Object.assign(record, { isBuilding: agent === "maker" }),
    synthetic: async ({ text, description, resume, delivery }) => {
      const request = { messages: [{ role: "user", content: [{ type: "text", text }] }] }
      await named.get("context")(request)
      const isHeard = resume !== false || delivery !== "steer" || request.messages.length > 0
      record[isHeard ? "turns" : "shown"].push(description)
    }
  }
  const agents = AGENTS.map(([id, effect]) => ({ id, permissions: [{ action: "edit", resource: "*", effect }] }))
  const quit = await (await load()).setup({
    session,
    location: { directory },
    agent: { list: async () => ({ data: agents }) },
    command: { transform },
    tool: { transform, hook },
    shell: { hook },
    event: { subscribe: () => [] },
    rpc: { register: async () => ({ events: { emit: async (_, { message }) => record.shown.push(message) } }) }
  } as never)
  const call = (name, input) =>
    resultOf(
      named
        .get(name)(input, { sessionID, progress: async () => {} })
        .then(({ content }) => content)
    )

  const shell = async (command) => {
    const event = { tool: "shell", id: "1", sessionID, input: { command }, result: undefined }
    const env = { OPENCODE_SESSION_ID: sessionID }
    await named.get("execute.before")(event)
    await named.get("create.before")({ command, env })
    event.result = { output: { output: handBack(env, directory) } }
    await named.get("execute.after")(event)
    return event.result.content
  }
  return {
    slash: (name, text) => named.get(name)({ sessionID, prompt: { text } }),
    tool: (input) => call("plannotator", input),
    shell: (command) => resultOf(shell(command)),
    submitPlan: (plan) => {
      const result = call("submit_plan", { plan })
      turn = result
      return result
    },
    // Unlike a host that has only unloaded the plugin, one that has quit answers nothing more.
    quit: () => {
      session.get = () => Promise.reject(new Error("OpenCode has quit"))
      return quit()
    }
  }
}
