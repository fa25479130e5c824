import type { Wiring } from "../Wiring.ts"

export const pi: Wiring = {
  name: "pi",
  title: "Pi",
  programs: ["pi"],
  folder: ({ variables }) => variables.PI_CODING_AGENT_DIR || "~/.pi/agent",
  copies: { "extensions/plannotator": "pi" },
  original: ({ cwd }) =>
    ["settings.json", `${cwd}/.pi/settings.json`].map((file) => ({
      file,
      setting: { path: ["packages"], matches: /"npm:@plannotator\/pi-extension[@"]|plannotator[\\/]+dist[\\/]+pi\b/ },
      fix: "Remove Plannotator's package with `pi remove`; `pi list` gives its name."
    })),
  next: "Restart Pi, and try /plannotator-annotate <file>."
}
