import { configHome, copilotHome, type Machine } from "../../../machine/hostHomes.ts"
import type { Sign, Wiring } from "../Wiring.ts"

// The editors, which each get `plannotator mcp` as one entry in their settings.

const NAME = "plannotator"
const SERVER = { command: "plannotator", args: ["mcp"] }

export const FOR_OTHER_HOSTS = `An agent that speaks MCP takes this entry in its settings:

${JSON.stringify({ mcpServers: { [NAME]: SERVER } }, undefined, 2)}

Any other needs no setup: \`plannotator annotate <file>\` and \`plannotator review\` work from any shell, and print the feedback.`

/** Where a client lists its servers. */
type Listing = readonly [file: string, key: string]

const serverSign = ([file, key]: Listing): Sign => ({
  file,
  setting: { path: [key], matches: /plannotator[^{}]*"mcp"/ },
  fix: `Take the server that runs \`plannotator mcp\` out of "${key}", or keep that one and leave this agent out.`
})

interface McpClient extends Pick<Wiring, "name" | "title" | "programs" | "folder"> {
  readonly own: Listing
  /** The other lists that it reads. */
  readonly others?: (place: Machine) => ReadonlyArray<Listing>
  readonly fields?: object
}

const wiringOf = ({ own, others, fields, ...client }: McpClient): Wiring => ({
  ...client,
  entries: ({ path }) => [
    {
      files: [own[0]],
      path: [own[1], NAME],
      as: "value",
      value: { ...fields, ...SERVER, command: path },
      mayBeChanged: true
    }
  ],
  original: (place) => [own, ...(others?.(place) ?? [])].map(serverSign),
  next: `Restart ${client.title}, and ask its agent to show you a plan or a file in Plannotator.`
})

const roaming = ({ variables }: Machine): string => variables.APPDATA || "~/AppData/Roaming"

const applicationData = (place: Machine): string =>
  ({ darwin: "~/Library/Application Support", win32: roaming(place) })[place.platform] ?? configHome(place)

export const cursor = wiringOf({
  name: "cursor",
  title: "Cursor",
  programs: ["cursor", "cursor-agent"],
  folder: () => "~/.cursor",
  own: ["mcp.json", "mcpServers"],
  others: ({ cwd }) => [[`${cwd}/.cursor/mcp.json`, "mcpServers"]]
})

/** Not the file that it shares with Copilot CLI, which has a wiring of its own and would then have two. */
export const vscode = wiringOf({
  name: "vscode",
  title: "VS Code",
  // Over SSH and in WSL, `code` is on the PATH of a machine that has none of its settings.
  programs: [],
  folder: (place) => `${applicationData(place)}/Code/User`,
  own: ["mcp.json", "servers"],
  others: (place) => [
    [`${copilotHome(place)}/mcp-config.json`, "mcpServers"],
    [`${place.cwd}/.vscode/mcp.json`, "servers"]
  ],
  fields: { type: "stdio" }
})

export const zed = wiringOf({
  name: "zed",
  title: "Zed",
  // `zed` is also a daemon of ZFS.
  programs: [],
  folder: (place) =>
    ({ darwin: "~/.config/zed", win32: `${roaming(place)}/Zed` })[place.platform] ?? `${configHome(place)}/zed`,
  own: ["settings.json", "context_servers"],
  others: ({ cwd }) => [[`${cwd}/.zed/settings.json`, "context_servers"]]
})

export const cline = wiringOf({
  name: "cline",
  title: "Cline",
  programs: ["cline"],
  folder: ({ variables }) => variables.CLINE_DATA_DIR || `${variables.CLINE_DIR || "~/.cline"}/data`,
  own: ["settings/cline_mcp_settings.json", "mcpServers"]
})
