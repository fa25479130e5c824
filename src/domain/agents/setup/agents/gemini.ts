import { geminiHome } from "../../../machine/hostHomes.ts"
import { HOOK_SECONDS } from "../../plan/hookTimeout.ts"
import { runByAgent, skillFiles } from "../../skills.ts"
import { type Entry, hookSign, type Wiring } from "../Wiring.ts"

const hook = (event: string, matcher: string, more: object): Entry => ({
  files: ["settings.json"],
  path: ["hooks", event],
  as: "item",
  value: { matcher, hooks: [{ type: "command", command: "plannotator", ...more }] }
})

// Not `!{...}` with `{{args}}`: it shows no link while it waits, and `$'` in the typed text breaks out of its quoting.
// With no `{{args}}`, Gemini CLI appends the command as it was typed.
const commands = runByAgent("Run it in the foreground.")

export const gemini: Wiring = {
  name: "gemini",
  title: "Gemini CLI",
  programs: ["gemini"],
  folder: geminiHome,
  files: skillFiles(commands, ({ name, description, prompt }) => ({
    [`commands/${name}.toml`]: `description = ${JSON.stringify(description)}\nprompt = '''\n${prompt}'''\n`
  })),
  entries: [
    hook("BeforeTool", "^exit_plan_mode$", { name: "Plan review in Plannotator", timeout: HOOK_SECONDS * 1000 }),
    hook("AfterTool", "^(exit_plan_mode|write_file|replace)$", { name: "Plannotator" })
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
