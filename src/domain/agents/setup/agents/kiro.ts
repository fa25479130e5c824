import { runByAgent, skillFiles } from "../skills.ts"
import type { Wiring } from "../Wiring.ts"

export const kiro: Wiring = {
  name: "kiro",
  title: "Kiro",
  programs: ["kiro-cli", "kiro"],
  folder: ({ variables }) => variables.KIRO_HOME || "~/.kiro",
  // With no transcript to read, `last` could only have the model write its message out again.
  files: (launcher) =>
    skillFiles(
      runByAgent(launcher, "Run it in the foreground, with the longest timeout that you can."),
      ({ name, text }) => (name === "plannotator-last" ? {} : { [`skills/${name}/SKILL.md`]: text })
    ),
  next: "Restart Kiro, and try /plannotator-annotate <file>."
}
