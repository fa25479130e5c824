import { copilotHome } from "../../../machine/hostHomes.ts"
import { copilot as planHook } from "../../plan/copilot.ts"
import { HOOK_SECONDS } from "../../plan/hookTimeout.ts"
import { hookCommand, type Launcher, PLAN_NOT_REVIEWED } from "../launcher.ts"
import { runByAgent, skillFiles } from "../skills.ts"
import { hookSign, type Wiring } from "../Wiring.ts"

const preToolUse = (launcher: Launcher) => {
  const command = hookCommand(launcher, {
    args: "copilot-plan",
    otherwise: planHook.deny(PLAN_NOT_REVIEWED),
    onlyIf: "grep -q exit_plan_mode",
    windowsShell: "powershell"
  })
  const shell = launcher.isWindows ? "powershell" : "bash"
  return [{ type: "command", matcher: "exit_plan_mode", [shell]: command, timeoutSec: HOOK_SECONDS }]
}

export const copilot: Wiring = {
  name: "copilot",
  title: "Copilot CLI",
  programs: ["copilot"],
  folder: copilotHome,
  files: (launcher) => ({
    "hooks/plannotator.json": `${JSON.stringify({ version: 1, hooks: { preToolUse: preToolUse(launcher) } }, undefined, 2)}\n`,
    ...skillFiles({
      ...runByAgent(launcher, "While it is still running, keep reading its output, and do not end your turn."),
      frontMatter: (hint) => ({ "argument-hint": hint })
    })
  }),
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
