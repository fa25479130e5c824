// The files of the Claude Code plugin and of the marketplace that offers it. The build writes them to dist/claude-code.

import { CLAUDE_SKILLS, hooksFile } from "../../domain/agents/setup/agents/claude.ts"
import { skillsFor } from "../../domain/agents/setup/skills.ts"

const NAME = "plannotator"
const AUTHOR = { name: "Plannotator" }
const DESCRIPTION = "Mark up Claude's plans, documents and diffs in the browser, and send the feedback straight back."

const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`

const skills = skillsFor({
  ...CLAUDE_SKILLS,
  typedText: "$ARGUMENTS",
  // Claude Code runs this block and puts the output in its place. A failure is shown to the person, and starts no turn.
  running: (script) => `Its output:\n\n\`\`\`!\n${script}\n\`\`\``
})

/** Each file's text, by its path in the marketplace. */
export const pluginFiles = (version: string): Readonly<Record<string, string>> => ({
  ".claude-plugin/marketplace.json": json({
    name: NAME,
    description: DESCRIPTION,
    owner: AUTHOR,
    plugins: [{ name: NAME, source: `./${NAME}`, description: DESCRIPTION }]
  }),
  [`${NAME}/.claude-plugin/plugin.json`]: json({
    name: NAME,
    version,
    description: DESCRIPTION,
    author: AUTHOR,
    license: "MIT"
  }),
  ...Object.fromEntries(skills.map(({ name, text }) => [`${NAME}/skills/${name}/SKILL.md`, text])),
  [`${NAME}/hooks/hooks.json`]: hooksFile(() => "plannotator")
})
