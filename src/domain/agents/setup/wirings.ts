import { amp } from "./agents/amp.ts"
import { claude } from "./agents/claude.ts"
import { codex } from "./agents/codex.ts"
import { copilot } from "./agents/copilot.ts"
import { droid } from "./agents/droid.ts"
import { gemini } from "./agents/gemini.ts"
import { kiro } from "./agents/kiro.ts"
import { cline, cursor, vscode, zed } from "./agents/mcpClients.ts"
import { opencode } from "./agents/opencode.ts"
import { pi } from "./agents/pi.ts"
import type { Wiring } from "./Wiring.ts"

/** Every agent that `setup` and `doctor` know. */
export const WIRINGS: ReadonlyArray<Wiring> = [
  claude,
  opencode,
  pi,
  codex,
  gemini,
  copilot,
  kiro,
  droid,
  amp,
  cursor,
  vscode,
  zed,
  cline
]
