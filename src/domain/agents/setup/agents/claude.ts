import { claudeHome } from "../../../machine/hostHomes.ts"
import { claudeCode } from "../../plan/claudeCode.ts"
import { HOOK_SECONDS } from "../../plan/hookTimeout.ts"
import { type Hook, hookCommand, type Launcher, PLAN_NOT_REVIEWED } from "../launcher.ts"
import { runByAgent, skillFiles } from "../skills.ts"
import { hookSign, type Wiring } from "../Wiring.ts"

const PLUGIN = "skills/plannotator"

export const hooksFile = (commandOf: (hook: Hook) => string): string => {
  // A refusal, since a mere message from this hook does not reach every client.
  const otherwise = claudeCode.deny(PLAN_NOT_REVIEWED)
  const review = { type: "command", command: commandOf({ otherwise }), timeout: HOOK_SECONDS }
  const command = { type: "command", command: commandOf({}) }
  const hooks = {
    PermissionRequest: [{ matcher: "ExitPlanMode", hooks: [review] }],
    PostToolUse: [
      { matcher: "ExitPlanMode", hooks: [command] },
      // The condition keeps every other edit from starting a process.
      ...["Write", "Edit"].map((tool) => ({ matcher: tool, hooks: [{ ...command, if: `${tool}(//**/plans/*.md)` }] }))
    ]
  }
  return `${JSON.stringify({ modules: ["./register.js"], hooks }, undefined, 2)}\n`
}

export const CLAUDE_SKILLS = {
  frontMatter: (hint: string) => ({
    "argument-hint": hint,
    "allowed-tools": "Bash(plannotator:*)",
    "disable-model-invocation": true
  })
}

/** The built skills run a here-document, and Windows may have no shell that reads one. */
const windowsSkills = (launcher: Launcher) =>
  skillFiles(
    { ...runByAgent(launcher, "Run it in the foreground, with the longest timeout that you can."), ...CLAUDE_SKILLS },
    ({ name, text }) => ({
      [`${PLUGIN}/skills/${name}/SKILL.md`]: text
    })
  )

export const claude: Wiring = {
  name: "claude",
  title: "Claude Code",
  programs: ["claude"],
  folder: claudeHome,
  // A plugin among the skills loads by itself, so no settings change.
  // Claude Code adds a plugin's `bin`, and so the launcher, to the PATH of its shell.
  copies: { [PLUGIN]: "claude-code/plannotator" },
  files: (launcher) => ({
    [`${PLUGIN}/hooks/hooks.json`]: hooksFile((hook) => hookCommand(launcher, hook)),
    ...(launcher.isWindows && windowsSkills(launcher))
  }),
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
