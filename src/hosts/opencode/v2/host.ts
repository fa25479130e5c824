import { readFile } from "node:fs/promises"
import { setTimeout as pause } from "node:timers/promises"
import * as Effect from "effect/Effect"
import type { Notice } from "../../../domain/agents/notices.ts"
import { textOfParts } from "../../../domain/agents/parts.ts"
import { runProgram } from "../../../services/Process.ts"
import type { OpenCode } from "../plugin.ts"
import type { Context } from "./api.ts"
import { inboxOf } from "./inbox.ts"

/** OpenCode posts a reminder of its own on a switch. A tool that returns before that gets an extra turn. */
const SWITCH_MILLIS = 500

/** A private server ends with the command that started it. The shared one outlives `opencode run`. */
export const isOneShot = async (): Promise<boolean> => {
  if (!process.argv.includes("--stdio")) return false
  const ps = {
    file: "ps",
    args: ["-o", "args=", "-p", String(process.ppid)],
    env: process.env,
    seconds: 10,
    mostBytes: 100_000
  }
  const parent = await readFile(`/proc/${process.ppid}/cmdline`, "utf8")
    .catch(async () => String((await Effect.runPromise(runProgram(ps))).stdout))
    .catch(() => "")
  return parent.split(/[\0\s]/).includes("run")
}

/** The host as the latest load was given it. */
export interface Link {
  context: Context
  toast: (sessionID: string, notice: Notice) => Promise<void>
}

export const hostOf = (link: Link, isOneShot: boolean): OpenCode => {
  const session = (): Context["session"] => link.context.session
  return {
    ...inboxOf(session, (sessionID, notice) => link.toast(sessionID, notice)),
    directory: link.context.location.directory,
    isOneShot,
    session: async (sessionID) => {
      const { location, parentID, agent } = await session().get({ sessionID })
      return { directory: location.directory, parentID, agent }
    },
    agents: async () =>
      (await link.context.agent.list()).data
        .filter(({ mode, hidden }) => mode !== "subagent" && !hidden)
        .map(({ id, permissions }) => ({ name: id, rules: permissions })),
    switchAgent: async (sessionID, agent) => {
      await session().switchAgent({ sessionID, agent })
      await pause(SWITCH_MILLIS)
    },
    whenIdle: (sessionID, signal) => session().wait({ sessionID }, { signal }),
    messages: async (sessionID, role) =>
      (await session().context({ sessionID }))
        .filter(({ type }) => type === role)
        .map(({ text, content = [] }) => text ?? textOfParts(content)),
    answer: async (sessionID, prompt, write, signal) =>
      write((await session().generate({ sessionID, prompt }, { signal })).text)
  }
}
