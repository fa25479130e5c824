import { configHome } from "../../../machine/hostHomes.ts"
import { SLASH_COMMANDS } from "../../slashCommands.ts"
import type { Wiring } from "../Wiring.ts"

const NAMES = ["opencode.jsonc", "opencode.json"] as const

/** OpenCode 1 and 2 share their folder, and both read this entry, so one wiring outlasts the move from one to the other. */
export const opencode: Wiring = {
  name: "opencode",
  title: "OpenCode",
  programs: ["opencode", "opencode2"],
  folder: (machine) => machine.variables.OPENCODE_CONFIG_DIR || `${configHome(machine)}/opencode`,
  copies: { plannotator: "opencode" },
  entries: () => [{ files: NAMES, path: ["plugin"], as: "item", value: "./plannotator" }],
  original: ({ cwd, variables }) =>
    [".", `${configHome({ variables })}/opencode`, cwd, `${cwd}/.opencode`]
      .flatMap((folder) => NAMES.map((name) => `${folder}/${name}`))
      .concat(variables.OPENCODE_CONFIG || [])
      .flatMap((file) =>
        ["plugin", "plugins"].map((key) => ({
          file,
          setting: { path: [key], matches: /"@plannotator\/opencode[@"]|plannotator[\\/]+dist[\\/]+opencode\b/ },
          fix: `Take Plannotator's entry out of the list "${key}".`
        }))
      ),
  // On OpenCode 2 a command's file beats the plugin's command.
  switchedOff: ["command", "commands"].flatMap((folder) =>
    SLASH_COMMANDS.map(({ name }) => ({
      file: `${folder}/${name}.md`,
      fix: "Delete that file."
    }))
  ),
  next: "Restart OpenCode. Its plans then open in your browser, and so does /plannotator-annotate <file>."
}
