import type { Launcher } from "../launcher.ts"
import { runByAgent, type SkillHost, skillFiles } from "../skills.ts"
import type { Wiring } from "../Wiring.ts"

// Prompts and not executables: Droid freezes while one runs, re-splits its arguments, and drops its stderr on exit 0.
const commands = (launcher: Launcher): SkillHost => ({
  ...runByAgent(launcher, "Run it in the foreground, with the longest timeout that you can.", (script) =>
    script.replace(" <<", " 2>&1 <<")
  ),
  frontMatter: (hint) => ({ "argument-hint": hint }),
  ending: "What the user typed after the command's name: $ARGUMENTS"
})

export const droid: Wiring = {
  name: "droid",
  title: "Droid",
  programs: ["droid"],
  folder: () => "~/.factory",
  // With no transcript to read, `last` could only have the model write its message out again.
  files: (launcher) =>
    skillFiles(commands(launcher), ({ name, text }) =>
      name === "plannotator-last" ? {} : { [`commands/${name}.md`]: text }
    ),
  next: "Restart Droid, and try /plannotator-annotate <file>."
}
