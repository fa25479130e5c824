import { randomUUID } from "node:crypto"
import { dirname, join } from "node:path"
import { afterAll, beforeAll, expect, test, vi } from "vitest"
import { reviewIn } from "../layers/pluginHost.ts"
import { PLAN } from "../support/commands.ts"
import { person } from "../support/person.ts"
import { DIST, lastingSandbox } from "../support/sandbox.ts"
import { byVerdict, NOTE } from "./support/cases.ts"
import { withOnlyVariables } from "./support/environment.ts"

// The plugin as `setup` installs it, and the real command, under a double of Amp's API. Amp itself needs an account.

const box = lastingSandbox({ ...PLAN, "~/bin/plannotator": { symlink: join(DIST, "plannotator.cjs") } })
afterAll(box.dispose)
const PATH = [join(box.home, "bin"), dirname(process.execPath), "/usr/bin", "/bin"].join(":")
const XDG_STATE_HOME = join(box.home, "state")
withOnlyVariables({
  PATH,
  XDG_STATE_HOME,
  HOME: box.home,
  PLANNOTATOR_DATA_DIR: box.dataDir,
  PLANNOTATOR_BROWSER: "none"
})

const threads = new Map()
const palette = new Map()

beforeAll(async () => {
  expect(await box.run(["setup", "amp"])).toMatchObject({ exit: 0 })
  const { default: load } = await import(join(box.home, ".config/amp/plugins/plannotator.ts"))
  load({
    on: () => {},
    threads,
    helpers: { filePathFromURI: ({ path }) => path },
    registerCommand: (_, { title }, handler) => palette.set(title, handler)
  })
})

const newThread = (history: Array<object> = []) => {
  const [shown, joined] = [[], []]
  const thread = {
    id: `T-${randomUUID()}`,
    state: { get: async () => "idle" },
    messages: async ({ offset, limit }) =>
      history
        .toReversed()
        .slice(offset, offset + Math.min(limit, 20))
        .toReversed(),
    appendUserMessage: async ({ content }) => void joined.push(content)
  }
  threads.set(thread.id, thread)
  const choose = (title: string, typed?: string, more = {}) =>
    palette.get(title)({
      thread,
      system: { workspaceRoot: { path: box.root } },
      ui: { notify: async (text) => void shown.push(text), input: async () => typed },
      ...more
    })
  return { shown, joined, choose }
}

test("only a verdict with something for the agent joins its thread", async () => {
  const joined = await byVerdict(async (give) => {
    const { shown, joined, choose } = newThread()
    await choose("Annotate", "plan.md --gate")
    await give(reviewIn({ text: shown[0] }))
    return joined
  })
  await vi.waitUntil(() => Object.values(joined).flat().length >= 3, 40_000)
  expect(joined).toEqual({
    approval: [expect.stringContaining("The user approved.")],
    "approval with notes": [expect.stringContaining(NOTE)],
    feedback: [expect.stringContaining(NOTE)],
    "empty Done": [],
    Close: []
  })
})

test("a failure is a notice to the person, and cancelling is nothing", async () => {
  const { shown, joined, choose } = newThread()
  await choose("Annotate", undefined)
  await choose("Annotate", "plan.md", { thread: undefined })
  await choose("Annotate", "missing.md")
  await choose("Annotate", "the aim doc")
  await choose("Review changes")
  const failures = [
    "needs a thread",
    "File not found: missing.md",
    "Could not resolve the arguments",
    "Not in a VCS repo"
  ]
  expect(shown).toEqual(failures.map((words) => expect.stringContaining(words)))
  expect(joined).toEqual([])
})

test("the last message is found behind more than a page of tool calls", async () => {
  const said = (type: string, text: string) => ({ role: "assistant", content: [{ type, text }] })
  const { shown, choose } = newThread([
    said("text", "Oslo."),
    ...Array(30).fill(said("tool_use", "")),
    said("text", "Bergen.")
  ])
  await choose("Annotate the last message")
  const reader = await person(reviewIn({ text: shown[0] }))
  expect(reader.view.documents.map(({ title }) => title)).toEqual(["Bergen.", "Oslo."])
  await reader.close()
})
