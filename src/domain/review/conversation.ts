import type { Variables } from "../machine/variables.ts"
import type { Conversation, Request } from "./request.ts"

/** Every host that has conversations, and the variable by which its shell names one, if it does. */
const SESSION_VARIABLES = {
  "claude-code": "CLAUDE_CODE_SESSION_ID",
  opencode: "OPENCODE_SESSION_ID",
  pi: "PI_SESSION_ID",
  codex: "CODEX_THREAD_ID",
  "copilot-cli": "COPILOT_AGENT_SESSION_ID",
  "gemini-cli": undefined,
  amp: undefined,
  mcp: undefined
}
export type HostName = keyof typeof SESSION_VARIABLES

const WITH_TOOL: ReadonlyArray<string> = ["claude-code", "opencode", "pi"] satisfies ReadonlyArray<HostName>

/** An MCP client does not say which of its chats is calling, so this stands for all of them in one folder. */
export const isOverMcp = (conversation: Conversation | undefined): boolean => conversation?.host === "mcp"

/** Whether the conversation's agent has the `plannotator` tool. */
export const toolIn = (
  conversation: Conversation | undefined,
  { isByPlugin, isTurnedOff }: { readonly isByPlugin: boolean; readonly isTurnedOff: boolean }
): Request["tool"] => {
  if (isOverMcp(conversation)) return "present"
  if (isTurnedOff || !WITH_TOOL.includes(conversation?.host ?? "")) return undefined
  return isByPlugin ? "present" : "possible"
}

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
