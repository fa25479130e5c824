import { codexHome } from "../../../machine/hostHomes.ts"
import { HOOK_SECONDS } from "../../plan/hookTimeout.ts"
import { hookCommand, UNREVIEWED_NOTICE } from "../launcher.ts"
import { runByAgent, skillFiles } from "../skills.ts"
import { type Entry, hookSign, type Wiring } from "../Wiring.ts"

const hook = (event: string, command: string, more: object = {}): Entry => ({
  files: ["hooks.json"],
  path: ["hooks", event],
  as: "item",
  value: { hooks: [{ type: "command", command, ...more }] }
})

/** A refusal would continue the turn, and be refused again. Codex asks the person itself. */
const AT_A_PLAN = { otherwise: UNREVIEWED_NOTICE, onlyFor: '<proposed_plan>|"permission_mode":"plan"' }

const SHELL =
  'Run every `plannotator` command outside the sandbox (`sandbox_permissions: "require_escalated"`), since it listens on a local port and writes to its own folder. While it is still running, keep reading its output, and do not end your turn.'

export const codex: Wiring = {
  name: "codex",
  title: "Codex",
  programs: ["codex"],
  folder: codexHome,
  files: (launcher) =>
    skillFiles(runByAgent(launcher, SHELL), ({ name, text }) => ({
      [`skills/${name}/SKILL.md`]: text,
      [`skills/${name}/agents/openai.yaml`]: "policy:\n  allow_implicit_invocation: false\n"
    })),
  entries: (launcher) => [
    // The status is all that Codex shows of a hook that is waiting.
    hook("Stop", hookCommand(launcher, AT_A_PLAN), {
      timeout: HOOK_SECONDS,
      statusMessage: "Plannotator: `plannotator sessions` lists a plan's link"
    }),
    hook("UserPromptSubmit", hookCommand(launcher, {}))
  ],
  original: ({ cwd }) =>
    [".", `${cwd}/.codex`].flatMap((folder) =>
      ["hooks.json", "config.toml"].map((name) => hookSign(`${folder}/${name}`, "Stop"))
    ),
  switchedOff: [
    {
      file: "config.toml",
      setting: { path: ["features", "hooks"], matches: /^false$/ },
      fix: "Run `codex features enable hooks`."
    }
  ],
  next: "Restart Codex, and trust the two hooks when it asks. Its plans then open in your browser, and so does $plannotator-annotate <file>."
}
