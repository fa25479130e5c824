import * as Option from "effect/Option"
import * as Schema from "../Schema.ts"

/** What one line of a CLI's output means. */
export interface CliOutput {
  readonly text?: string
  readonly error?: string
}

export interface AgentCli {
  readonly program: string
  readonly name: string
  /** They turn its tools off, and make it read the prompt from stdin and print JSON lines. */
  readonly args: ReadonlyArray<string>
  /** A first run, whose output decides further arguments. If it fails, the question is not asked. */
  readonly probe?: { readonly args: ReadonlyArray<string>; readonly more: (output: string) => ReadonlyArray<string> }
  readonly variables?: Readonly<Record<string, string>>
  /** Written to the empty folder in which it runs. */
  readonly files?: Readonly<Record<string, string>>
  readonly events: ReadonlyArray<(event: unknown) => Option.Option<CliOutput>>
}

const on =
  <Fields extends Schema.Struct.Fields>(
    type: string,
    fields: Fields,
    read: (event: Schema.Struct.Type<Fields>) => CliOutput
  ) =>
  (event: unknown): Option.Option<CliOutput> =>
    Schema.is(Schema.Struct({ ...fields, type: Schema.Literal(type) }))(event)
      ? Option.some(read(event as Schema.Struct.Type<Fields>))
      : Option.none()

// Not destructured: using the namespace as a value would put all of it into the bundle.
const [Struct, Literal, Text] = [Schema.Struct, Schema.Literal, Schema.String] as const

const Explained = Struct({ message: Text })

const CODEX_SETTINGS = [
  "approval_policy=never",
  "web_search=disabled",
  ...["shell_tool", "view_image", "image_generation", "apps", "plugins", "hooks", "multi_agent", "goals"].map(
    (feature) => `features.${feature}=false`
  )
].flatMap((setting) => ["--config", setting])

/** MCP servers run outside Codex's sandbox, and can be turned off only by name. */
const withoutMcpServers = (listing: string): ReadonlyArray<string> => {
  const servers = Schema.decodeSync(Schema.parseJson(Schema.Array(Struct({ name: Text }))))(listing)
  return ["--config", `mcp_servers={${servers.map(({ name }) => `${JSON.stringify(name)}={enabled=false}`).join()}}`]
}

const OPENCODE_AGENT = "plannotator-ask"

/** The agent CLIs that can answer when no session does, in the order offered. */
export const AGENT_CLIS: ReadonlyArray<AgentCli> = [
  {
    program: "claude",
    name: "Claude Code",
    args: [
      ...["--print", "--tools", "", "--safe-mode", "--strict-mcp-config", "--no-session-persistence"],
      ...["--output-format", "stream-json", "--verbose", "--include-partial-messages"]
    ],
    // Or an `@path` anywhere in the document would attach that file.
    variables: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" },
    events: [
      on("stream_event", { event: Struct({ delta: Struct({ text: Text }) }) }, ({ event }) => ({
        text: event.delta.text
      })),
      on("result", { is_error: Literal(true), result: Text }, ({ result }) => ({ error: result }))
    ]
  },
  {
    program: "codex",
    name: "Codex",
    args: ["exec", "--json", "--sandbox", "read-only", "--skip-git-repo-check", "--ephemeral", ...CODEX_SETTINGS],
    probe: { args: ["mcp", "list", "--json", ...CODEX_SETTINGS], more: withoutMcpServers },
    events: [
      on("item.completed", { item: Struct({ type: Literal("agent_message"), text: Text }) }, ({ item }) => ({
        text: `${item.text}\n\n`
      })),
      on("turn.failed", { error: Explained }, ({ error }) => ({ error: error.message }))
    ]
  },
  {
    program: "opencode",
    name: "OpenCode",
    args: ["run", "--format", "json", "--agent", OPENCODE_AGENT, "--title", "Plannotator question"],
    // From version 2 on it would use a background service, which does not see our agent.
    probe: { args: ["--version"], more: (version) => (Number(/\d+/.exec(version)?.[0]) < 2 ? [] : ["--standalone"]) },
    variables: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        share: "disabled",
        agent: { [OPENCODE_AGENT]: { mode: "primary", permission: { "*": "deny" } } }
      })
    },
    events: [
      on("text", { part: Struct({ text: Text }) }, ({ part }) => ({ text: `${part.text}\n\n` })),
      on("error", { error: Explained }, ({ error }) => ({ error: error.message })),
      on("error", { error: Struct({ data: Explained }) }, ({ error }) => ({ error: error.data.message }))
    ]
  },
  {
    program: "pi",
    name: "Pi",
    args: ["--print", "--mode", "json", "--no-tools", "--no-session", "--no-skills"],
    events: [
      on(
        "message_update",
        { assistantMessageEvent: Struct({ type: Literal("text_delta"), delta: Text }) },
        (event) => ({ text: event.assistantMessageEvent.delta })
      ),
      on("turn_end", { message: Struct({ errorMessage: Text }) }, ({ message }) => ({ error: message.errorMessage }))
    ]
  },
  {
    program: "gemini",
    name: "Gemini CLI",
    args: ["--output-format", "stream-json", "--policy", "no-tools.toml", "--extensions", "none", "--skip-trust"],
    files: { "no-tools.toml": '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n' },
    events: [
      on("message", { role: Literal("assistant"), content: Text }, ({ content }) => ({ text: content })),
      on("result", { error: Explained }, ({ error }) => ({ error: error.message }))
    ]
  }
]

const parseLine = Schema.decodeOption(Schema.parseJson())

/** Nothing for a line that says nothing to us: they all print many, and add more with each version. */
export const saidIn = ({ events }: AgentCli, line: string): CliOutput | undefined =>
  Option.getOrUndefined(
    Option.flatMap(parseLine(line), (event) => Option.firstSomeOf(events.map((read) => read(event))))
  )
