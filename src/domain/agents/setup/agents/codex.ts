import { codexHome } from "../../../machine/hostHomes.ts"
import { HOOK_SECONDS } from "../../plan/hookTimeout.ts"
import { CANNOT_START, hookCommand } from "../launcher.ts"
import { runByAgent, skillFiles } from "../skills.ts"
import { type Entry, hookSign, type Wiring } from "../Wiring.ts"

const hook = (event: string, command: string, more: object = {}): Entry => ({
  files: ["hooks.json"],
  path: ["hooks", event],
  as: "item",
  value: { hooks: [{ type: "command", command, ...more }] }
})

/** Every turn ends with a `Stop`, and only the transcript tells which had a plan. */
const HAD_A_PLAN = String.raw`event=$(cat); field() { printf %s "$event" | sed -n "s/.*\"$1\":\"\([^\"]*\).*/\1/p"; }; grep -F "$(field turn_id)" "$(field transcript_path)" | grep -qi \"type\":\"plan\"`

/** A refusal would continue the turn, and be refused again. Codex asks the person itself. */
const AT_A_PLAN = {
  otherwise: JSON.stringify({ systemMessage: `This plan was not reviewed. ${CANNOT_START}` }),
  onlyIf: HAD_A_PLAN
}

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
