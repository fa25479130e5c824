import { claudeCode } from "./claudeCode.ts"
import { codex } from "./codex.ts"
import { gemini } from "./gemini.ts"
import type { HookHost } from "./hookHost.ts"

/** The first that recognises an event answers it. Claude Code takes one that names no tool, so it stays last. */
export const HOOK_HOSTS: ReadonlyArray<HookHost> = [codex, gemini, claudeCode]
