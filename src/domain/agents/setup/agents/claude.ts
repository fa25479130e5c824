import { claudeHome } from "../../../machine/hostHomes.ts"
import { hookSign, type Wiring } from "../Wiring.ts"

export const claude: Wiring = {
  name: "claude",
  title: "Claude Code",
  programs: ["claude"],
  folder: claudeHome,
  // A plugin among the skills loads by itself, so no settings change.
  copies: { "skills/plannotator": "claude-code/plannotator" },
  original: ({ cwd }) => {
    const files = ["settings.json", `${cwd}/.claude/settings.json`, `${cwd}/.claude/settings.local.json`]
    return [
      // An installed plugin keeps the name from ours even while it is disabled.
      ...files.map((file) => ({
        file,
        setting: { path: ["enabledPlugins"], matches: /"plannotator@(?!skills-dir")/ },
        fix: "Run `claude plugin uninstall plannotator`, and see that it is gone from enabledPlugins."
      })),
      ...files.map((file) => hookSign(file, "PermissionRequest"))
    ]
  },
  switchedOff: [
    {
      file: "settings.json",
      setting: { path: ["disableAllHooks"], matches: /^true$/ },
      fix: "Take out disableAllHooks."
    },
    {
      file: "settings.json",
      setting: { path: ["enabledPlugins", "plannotator@skills-dir"], matches: /^false$/ },
      fix: "Run `claude plugin enable plannotator@skills-dir`."
    }
  ],
  next: "Restart Claude Code. Its plans then open in your browser, and so does /plannotator-annotate <file>."
}
