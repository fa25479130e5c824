import { existsSync, rmSync } from "node:fs"
import { afterAll, afterEach, beforeAll, expect } from "vitest"
import { type Person, person } from "../../support/person.ts"
import { lastingSandbox, type Sandbox } from "../../support/sandbox.ts"
import { hostEnvironment, opening, openings } from "./hostEnvironment.ts"
import { type Model, scriptedModel } from "./model.ts"
import { calling, collected, latch, NOTES, obeying, timesHeard } from "./obedient.ts"
import { openai } from "./openai.ts"
import { type OpenCode, type OpenCodeSession, openCode, type Version } from "./opencode.ts"

const FILES = { ...NOTES, "my notes.md": "# Mine\n", "a b.md": "# A\n", "c d.md": "# C\n", "sub/notes.md": "# Sub\n" }

/** The person's own rules, and an agent that may not edit, under a name that OpenCode does not have. */
const CONFIG = {
  2: {
    permissions: [
      { action: "shell", resource: "plannotator annotate secret*", effect: "deny" },
      { action: "webfetch", resource: "*", effect: "deny" }
    ],
    agents: { architect: { mode: "primary", permissions: [{ action: "edit", resource: "*", effect: "deny" }] } }
  },
  1: {
    permission: { bash: { "plannotator annotate secret*": "deny" }, webfetch: "deny" },
    agent: { architect: { mode: "primary", permission: { edit: "deny" } } }
  }
}

/** One host for all the tests of a file, since a start takes seconds. Each test finds no sessions and no requests. */
export const stageFor = (version: Version, config: object = CONFIG[version]) => {
  const endings: Array<() => unknown> = []
  const sessions: Array<OpenCodeSession> = []

  const stage = {
    version,
    box: undefined as Sandbox,
    model: undefined as Model,
    host: undefined as OpenCode,
    /** The turn for "Think hard" lasts until this is opened. */
    thinking: latch(),

    start: async () => {
      stage.host = await openCode(version, stage.box, stage.model, { config })
    },
    session: async (agent?: string) => {
      sessions.push(await stage.host.newSession(agent))
      return sessions.at(-1)
    },
    opened: () => openings(stage.box),
    /** The person at the nth opening of this test. */
    reader: async (n = 1) => person(await opening(stage.box, n)),
    /** A conversation whose agent has opened `notes.md`. */
    reviewing: async (more = {}, agent?: string) => {
      const session = await stage.session(agent)
      await session.say(calling("plannotator", { action: "annotate", target: "notes.md", ...more }))
      return { session, reader: await stage.reader(stage.opened().length) }
    },
    running: (command: string, more = {}) => calling(version === 2 ? "shell" : "bash", { command, ...more }),
    delegating: (prompt: string) =>
      version === 2
        ? calling("subagent", { agent: "general", description: "Help", prompt })
        : calling("task", { subagent_type: "general", description: "Help", prompt }),
    /** The one request that brought these words. */
    heardOnce: async (reader: Person, words: string) => {
      const request = await stage.model.hears(words)
      await collected(reader)
      for (const session of sessions) await session.idle()
      expect([stage.model.told(words).length, timesHeard(stage.model, words)]).toEqual([1, 1])
      return request
    }
  }

  beforeAll(async () => {
    stage.box = lastingSandbox(FILES)
    const script = obeying(({ newText }) => {
      if (newText.includes("## Question")) return "Because of the tide."
      if (newText.includes("Think hard")) return stage.thinking.opened
      return newText.includes("Go north") ? "North it is." : undefined
    })
    stage.model = await scriptedModel(openai, script, (end) => void endings.push(end))
    await stage.start()
  })

  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") console.error(stage.host.log().slice(-3000))
    stage.thinking.open()
    stage.thinking = latch()
    for (const session of sessions.splice(0)) await session.remove()
    stage.model.requests.length = 0
    stage.host.toasts.length = 0
    const readyFile = hostEnvironment(stage.box).PLANNOTATOR_READY_FILE
    if (existsSync(readyFile)) rmSync(readyFile)
  })

  afterAll(async () => {
    await stage.host?.stop()
    for (const end of endings) end()
    await stage.box.dispose()
  })

  return stage
}

export type Stage = ReturnType<typeof stageFor>
