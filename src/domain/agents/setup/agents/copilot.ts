import { copilotHome } from "../../../machine/hostHomes.ts"
import { HOOK_SECONDS } from "../../plan/hookTimeout.ts"
import { runByAgent, skillFiles } from "../../skills.ts"
import { hookSign, type Wiring } from "../Wiring.ts"

const COMMAND = "plannotator copilot-plan"

const preToolUse = [
  { type: "command", matcher: "exit_plan_mode", bash: COMMAND, powershell: COMMAND, timeoutSec: HOOK_SECONDS }
]

export const copilot: Wiring = {
  name: "copilot",
  title: "Copilot CLI",
  programs: ["copilot"],
  folder: copilotHome,
  files: {
    "hooks/plannotator.json": `${JSON.stringify({ version: 1, hooks: { preToolUse } }, undefined, 2)}\n`,
    ...skillFiles({
      ...runByAgent("While it is still running, keep reading its output, and do not end your turn."),
      frontMatter: (hint) => ({ "argument-hint": hint })
    })
  },
  original: () => [
    hookSign("settings.json", "preToolUse"),
    ...["config.json", "settings.json"].map((file) => ({
      file,
      setting: { path: ["installedPlugins"], matches: /"name":"plannotator[^"]*"/ },
      fix: "Remove it with `copilot plugin uninstall`; `copilot plugin list` gives its name."
    }))
  ],
  switchedOff: [
    {
      file: "settings.json",
      setting: { path: ["disableAllHooks"], matches: /^true$/ },
      fix: "Take out disableAllHooks."
    }
  ],
  next: "Restart Copilot CLI. Its plans then open in your browser, and so does /plannotator-annotate <file>."
}
