import { geminiHome } from "../../../machine/hostHomes.ts"
import { gemini as planHook } from "../../plan/gemini.ts"
import { HOOK_SECONDS } from "../../plan/hookTimeout.ts"
import { hookCommand, PLAN_NOT_REVIEWED } from "../launcher.ts"
import { runByAgent, skillFiles } from "../skills.ts"
import { type Entry, hookSign, type Wiring } from "../Wiring.ts"

const hook = (event: string, matcher: string, command: string, more: object): Entry => ({
  files: ["settings.json"],
  path: ["hooks", event],
  as: "item",
  value: { matcher, hooks: [{ type: "command", command, ...more }] }
})

/** A quoted path may hold the three apostrophes that would end a literal string. */
const multiLine = (text: string): string => (text.includes("'''") ? JSON.stringify(text) : `'''\n${text}'''`)

export const gemini: Wiring = {
  name: "gemini",
  title: "Gemini CLI",
  programs: ["gemini"],
  folder: geminiHome,
  // Not `!{...}` with `{{args}}`: it shows no link while it waits, and `$'` in the typed text breaks out of its quoting.
  // With no `{{args}}`, Gemini CLI appends the command as it was typed.
  files: (launcher) =>
    skillFiles(runByAgent(launcher, "Run it in the foreground."), ({ name, description, prompt }) => ({
      [`commands/${name}.toml`]: `description = ${JSON.stringify(description)}\nprompt = ${multiLine(prompt)}\n`
    })),
  entries: (launcher) => [
    hook(
      "BeforeTool",
      "^exit_plan_mode$",
      hookCommand(launcher, { windowsShell: "powershell", otherwise: planHook.deny(PLAN_NOT_REVIEWED) }),
      { name: "Plan review in Plannotator", timeout: HOOK_SECONDS * 1000 }
    ),
    hook("AfterTool", "^(exit_plan_mode|write_file|replace)$", hookCommand(launcher, { windowsShell: "powershell" }), {
      name: "Plannotator"
    })
  ],
  original: ({ cwd }) => ["settings.json", `${cwd}/.gemini/settings.json`].map((file) => hookSign(file, "BeforeTool")),
  switchedOff: [
    {
      file: "settings.json",
      setting: { path: ["hooksConfig", "enabled"], matches: /^false$/ },
      fix: "Take out hooksConfig.enabled."
    }
  ],
  next: "Restart Gemini CLI. Its plans then open in your browser, and so does /plannotator-annotate <file>."
}
