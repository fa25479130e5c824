import type { Variables } from "../machine/variables.ts"
import type { Conversation } from "./request.ts"

/** Every host that has conversations, and the variable by which its shell names one, if it does. */
const SESSION_VARIABLES = {
  "claude-code": "CLAUDE_CODE_SESSION_ID",
  opencode: "OPENCODE_SESSION_ID",
  pi: "PI_SESSION_ID",
  codex: "CODEX_THREAD_ID",
  "copilot-cli": "COPILOT_AGENT_SESSION_ID",
  "gemini-cli": undefined,
  amp: undefined
}
export type HostName = keyof typeof SESSION_VARIABLES

/** The agent conversation whose shell runs us. `PLANNOTATOR_ORIGIN` decides when one host runs inside another. */
export const conversationIn = (variables: Variables): Conversation | undefined => {
  const found = Object.entries(SESSION_VARIABLES).flatMap(([host, name]) =>
    name && variables[name] ? { host, id: variables[name] } : []
  )
  return found.find(({ host }) => host === variables.PLANNOTATOR_ORIGIN) ?? found[0]
}

/** The host whose shell runs us, also one that names no conversation. */
export const callerIn = (variables: Variables): Partial<Conversation> => {
  const conversation = conversationIn(variables)
  const host = variables.PLANNOTATOR_ORIGIN || conversation?.host || (variables.GEMINI_CLI ? "gemini-cli" : undefined)
  return host === conversation?.host ? { ...conversation } : { ...(host && { host }) }
}
