import { DiffType } from "./diff/model.ts"

/** Every command and flag, once. The argv check, the `@effect/cli` options and the help all come from here. */

export interface FlagSpec {
  readonly about: string
  /** What the flag's value is called. Absent for a switch. */
  readonly value?: string
  /** The value is a number that may be left out, and then is this. */
  readonly defaultNumber?: string
}

export interface CommandSpec {
  readonly operands: string
  readonly about: string
  /** The fewest and the most words. */
  readonly words: readonly [number, number]
  readonly flags: Readonly<Record<string, FlagSpec>>
  readonly examples: ReadonlyArray<string>
  /** Its words and values are sentences, which may start with a dash, as a list does. */
  readonly takesText?: true
  readonly alias?: string
  /** Not part of the public command line, and left out of the help. */
  readonly internal?: true
}

const MANY = Number.POSITIVE_INFINITY

const gate = { about: "Offer an Approve button" }
const json = { about: "Print the verdict as one line of JSON" }
const hook = { about: "Answer as an agent hook: silence passes, feedback blocks" }

const opening = {
  "args-stdin": { about: "Read the raw text of a slash command from stdin" },
  "no-wait": { about: "Open the review, print its id and link, and exit" },
  title: { about: "Name the review", value: "text" },
  browser: { about: "Open the link with this program, or `none`", value: "name" },
  tailscale: { about: "Publish the link to your tailnet, with a QR code" }
} as const

export const COMMANDS = {
  annotate: {
    operands: "<file | folder | URL>...",
    about: "Review documents in the browser and print the feedback",
    words: [0, MANY],
    flags: {
      gate,
      json,
      hook,
      "require-approval": { about: "Strict gate: exit 0 only if approved (needs --gate --json)" },
      "result-file": { about: "Strict gate: also write the verdict to a new file", value: "path" },
      markdown: { about: "Convert HTML to Markdown" },
      "render-html": { about: "Show HTML as a page (the default)" },
      jina: { about: "Read a public URL through Jina Reader, a third party that runs its scripts" },
      "no-jina": { about: "Fetch a URL directly, whatever the settings say" },
      app: { about: "Insist on opening a loopback URL as a live app" },
      static: { about: "Convert a loopback URL instead of opening it live" },
      ...opening
    },
    examples: [
      "annotate plan.md",
      "annotate look at plan.md please",
      "annotate spec.md tasks.md",
      "annotate plan.md --gate --json --require-approval"
    ]
  },
  "annotate-last": {
    operands: "",
    about: "Review the agent's latest message (also: `last`)",
    alias: "last",
    words: [0, MANY],
    flags: { stdin: { about: "Read the message from stdin" }, gate, json, hook, ...opening },
    examples: ["last", "last --stdin --gate < answer.md"]
  },
  review: {
    operands: "[directory | PR URL]",
    about: "Review code changes in the browser and print the feedback",
    words: [0, MANY],
    flags: {
      base: { about: "Compare with this branch, tag or commit instead of the trunk", value: "ref" },
      "diff-type": { about: `What to compare: ${DiffType.literals.join(", ")}`, value: "type" },
      "patch-file": { about: "Review a patch instead; `-` reads it from stdin", value: "path" },
      local: { about: "For a pull request, also get whole files (the default)" },
      "no-local": { about: "For a pull request, use its patch alone" },
      gate: { about: "In a plugin, tell the agent of a bare approval too" },
      json,
      ...opening
    },
    examples: ["review", "review --diff-type staged", "review ../other-worktree --base release/2"]
  },
  wait: {
    operands: "<id>",
    about: "Print a review's uncollected feedback, or wait for its verdict",
    words: [1, 1],
    flags: { json, timeout: { about: "Give up after this long, with exit 3", value: "seconds" } },
    examples: ["wait pn-3fa91c", "wait pn-3fa91c --json --timeout 60"]
  },
  comments: {
    operands: "<id>",
    about: "Print a review's threads, with their replies and where their text stands now",
    words: [1, 1],
    flags: { json: { about: "Print the threads as one line of JSON" } },
    examples: ["comments pn-3fa91c --json"]
  },
  comment: {
    operands: "<id> <text>",
    about: "Start a thread as the agent, and print its number",
    words: [2, 2],
    takesText: true,
    flags: {
      path: { about: "The file, if the review has several", value: "file" },
      line: { about: "The line to comment on, or the one on which the quote starts", value: "n" },
      quote: { about: "The exact source text to comment on", value: "text" }
    },
    examples: ['comment pn-3fa91c "Is this still wanted?" --quote "the old flag"']
  },
  reply: {
    operands: "<id> <n> <text>",
    about: "Answer thread n as the agent",
    words: [3, 3],
    takesText: true,
    flags: {},
    examples: ['reply pn-3fa91c 2 "Done: the flag stays."']
  },
  sessions: {
    operands: "",
    about: "List the open reviews, newest first",
    words: [0, 0],
    flags: {
      json: { about: "Print the list as one line of JSON" },
      all: { about: "Include decided reviews" },
      open: { about: "Open the nth review of the list (the first by default)", value: "n", defaultNumber: "1" },
      clean: { about: "First delete ended reviews that hold no drafts and nothing uncollected" }
    },
    examples: ["sessions", "sessions --open 2"]
  },
  archive: {
    operands: "",
    about: "Open the page that lists every review, and print its link",
    words: [0, 0],
    flags: {},
    examples: ["archive"]
  },
  close: {
    operands: "<id>",
    about: "Dismiss a review and keep its drafts",
    words: [1, 1],
    flags: {},
    examples: ["close pn-3fa91c"]
  },
  forget: {
    operands: "<id>",
    about: "Delete everything stored for a review",
    words: [1, 1],
    flags: {},
    examples: ["forget pn-3fa91c"]
  },
  serve: {
    operands: "",
    about: "Run the review server in the foreground",
    words: [0, 0],
    flags: {},
    examples: ["serve"]
  },
  stop: {
    operands: "",
    about: "Stop the review server; reviews are kept",
    words: [0, 0],
    flags: {},
    examples: ["stop"]
  },
  setup: {
    operands: "[host]...",
    about: "Wire Plannotator into the agents that are installed, or into those named",
    words: [0, MANY],
    flags: {
      "dry-run": { about: "Show what would change, and change nothing" },
      remove: { about: "Undo what setup did" }
    },
    examples: ["setup", "setup claude opencode --dry-run", "setup --remove"]
  },
  doctor: {
    operands: "",
    about: "Check this machine and each agent's wiring, and say how to fix what is broken",
    words: [0, 0],
    flags: {},
    examples: ["doctor"]
  },
  "data-dir": {
    operands: "",
    about: "Print where reviews are stored",
    words: [0, 0],
    flags: {},
    examples: ["data-dir"]
  },
  plugin: {
    operands: "",
    about: "Internal: answer one message of the plugin protocol, read from stdin",
    words: [0, 0],
    flags: {},
    examples: [],
    internal: true
  },
  "copilot-plan": {
    operands: "",
    about: "Answer one event of Copilot CLI's preToolUse hook, read from stdin",
    words: [0, 0],
    flags: {},
    examples: [],
    internal: true
  }
} as const satisfies Record<string, CommandSpec>

export type CommandName = keyof typeof COMMANDS

export const COMMAND_NAMES = Object.keys(COMMANDS) as ReadonlyArray<CommandName>

export const specOf = (name: CommandName): CommandSpec => COMMANDS[name]

export const usageOf = (name: CommandName): string => `${name} ${specOf(name).operands}`.trim()

/** A command's flags once parsed: a switch is a boolean, and any other flag its value if it was given. */
export type FlagValues<Name extends CommandName> = {
  readonly [Flag in keyof (typeof COMMANDS)[Name]["flags"]]: (typeof COMMANDS)[Name]["flags"][Flag] extends {
    readonly value: string
  }
    ? string | undefined
    : boolean
}
