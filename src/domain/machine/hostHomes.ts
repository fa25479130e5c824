import type { Variables } from "./variables.ts"

/** Where and how the caller runs. */
export interface Machine {
  readonly cwd: string
  readonly home: string
  readonly platform: string
  readonly variables: Variables
}

export interface Surroundings extends Machine {
  readonly resolve: (...parts: ReadonlyArray<string>) => string
}

// Where each host keeps its settings and its conversations.

export const claudeHome = ({ variables, home }: Machine): string => variables.CLAUDE_CONFIG_DIR || `${home}/.claude`

export const codexHome = ({ variables, home }: Machine): string => variables.CODEX_HOME || `${home}/.codex`

export const copilotHome = ({ variables, home }: Machine): string => variables.COPILOT_HOME || `${home}/.copilot`

export const geminiHome = ({ variables, home }: Machine): string => `${variables.GEMINI_CLI_HOME || home}/.gemini`

export const configHome = ({ variables }: Pick<Machine, "variables">): string =>
  variables.XDG_CONFIG_HOME || "~/.config"
