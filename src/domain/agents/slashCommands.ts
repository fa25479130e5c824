/** The slash commands as every plugin declares them. */
export const SLASH_COMMANDS = [
  {
    command: "annotate",
    name: "plannotator-annotate",
    description: "Mark up a file, folder or URL in the browser",
    argumentHint: "<file | folder | URL> [--gate]"
  },
  {
    command: "review",
    name: "plannotator-review",
    description: "Review code changes in the browser",
    argumentHint: "[directory | files | commit | A..B | PR URL] [--base <ref>]"
  },
  {
    command: "last",
    name: "plannotator-last",
    description: "Mark up the agent's last message in the browser",
    argumentHint: "[--gate]"
  }
] as const

export type SlashCommand = (typeof SLASH_COMMANDS)[number]["command"]
