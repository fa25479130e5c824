import * as Args from "@effect/cli/Args"
import type { Command } from "@effect/cli/Command"
import * as Options from "@effect/cli/Options"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { DiffType } from "../diff/model.ts"
import { ReviewNotFound } from "../errors/review.ts"
import { readReviewId } from "../text/ids.ts"
import { type Declaration, linesOf, toggle, valued } from "./declaration.ts"

// Every command and flag, once. The parser, the check in front of it, the help and the completions all come from here.

const atLeast = (least: number, option: Options.Options<number>) =>
  Options.filterMap(
    option,
    Option.liftPredicate((n: number) => n >= least),
    `Expected a number from ${least}`
  )

const text = (name: string, placeholder: string, about: string) => valued(Options.text(name), placeholder, about)
const anyWords = (name: string) => ({ words: Args.repeated(Args.text({ name })) })

/** A word that is no id fails as an unknown review does. */
const id = Args.map(Args.text({ name: "id" }), (word) =>
  Either.fromNullable(readReviewId(word), () => new ReviewNotFound({ id: word }))
)

const gate = toggle("gate", "Offer an Approve button")
const json = toggle("json", "Print the verdict as one line of JSON")
const hook = toggle("hook", "Answer as an agent hook: silence passes, feedback blocks")

const opening = {
  "args-stdin": toggle("args-stdin", "Read the raw text of a slash command from stdin"),
  "no-wait": toggle("no-wait", "Open the review, print its id and link, and exit"),
  title: text("title", "text", "Name the review"),
  browser: text("browser", "name", "Open the link with this program, or with none"),
  tailscale: toggle("tailscale", "Publish the link to your tailnet, with a QR code")
}

const SHELLS = ["bash", "fish", "zsh"] as const
type Shell = (typeof SHELLS)[number]

const BARE = { flags: {}, words: {}, examples: [] }

export const COMMANDS = {
  annotate: {
    about: "Review documents in the browser and print the feedback",
    words: anyWords("file | folder | URL"),
    flags: {
      gate,
      json,
      hook,
      "require-approval": toggle("require-approval", "Strict gate: exit 0 only if approved (needs --gate --json)"),
      "result-file": text("result-file", "path", "Strict gate: also write the verdict to a new file"),
      markdown: toggle("markdown", "Convert HTML to Markdown"),
      "render-html": toggle("render-html", "Show HTML as a page (the default)"),
      jina: toggle("jina", "Read a public URL through Jina Reader, a third party that runs its scripts"),
      "no-jina": toggle("no-jina", "Fetch a URL directly, whatever the settings say"),
      app: toggle("app", "Insist on opening a loopback URL as a live app"),
      static: toggle("static", "Convert a loopback URL instead of opening it live"),
      ...opening
    },
    examples: ["plan.md", "look at plan.md please", "spec.md tasks.md", "plan.md --gate --json --require-approval"]
  },
  "annotate-last": {
    about: "Review the latest message of the agent (also: last)",
    alias: "last",
    words: anyWords("word"),
    flags: { stdin: toggle("stdin", "Read the message from stdin"), gate, json, hook, ...opening },
    examples: ["--stdin --gate < answer.md"]
  },
  review: {
    about: "Review code changes in the browser and print the feedback",
    words: anyWords("directory | files | commit | A..B | PR URL"),
    flags: {
      base: text("base", "ref", "Compare with this branch, tag or commit instead of the trunk"),
      "diff-type": valued(
        Options.choice("diff-type", DiffType.literals),
        "type",
        `What to compare: ${DiffType.literals.join(", ")}`
      ),
      plan: text("plan", "file", "Hold the changes against this plan, not the one last approved; or against none"),
      "patch-file": text("patch-file", "path", "Review a patch instead; - reads it from stdin"),
      local: toggle("local", "For a pull request, also get whole files (the default)"),
      "no-local": toggle("no-local", "For a pull request, use its patch alone"),
      gate: toggle("gate", "In a plugin, tell the agent of a bare approval too"),
      json,
      ...opening
    },
    examples: [
      "--diff-type staged",
      "HEAD~2",
      "main...feature",
      "src/a.py src/b.py",
      "../other-worktree --base release/2"
    ]
  },
  wait: {
    about: "Print the uncollected feedback of a review, or wait for its verdict",
    words: { id },
    flags: {
      json,
      timeout: valued(atLeast(0, Options.float("timeout")), "seconds", "Give up after this long, with exit 3")
    },
    examples: ["pn-3fa91c --json --timeout 60"]
  },
  comments: {
    about: "Print the threads of a review, with their replies and where their text stands now",
    words: { id },
    flags: { json: toggle("json", "Print the threads as one line of JSON") },
    examples: ["pn-3fa91c --json"]
  },
  comment: {
    about: "Start a thread as the agent, and print its number",
    words: { id, text: Args.text({ name: "text" }) },
    takesText: true,
    flags: {
      path: text("path", "file", "The file, if the review has several"),
      line: valued(atLeast(1, Options.integer("line")), "n", "The line to comment on, or on which the quote starts"),
      quote: text("quote", "text", "The exact source text to comment on")
    },
    examples: ['pn-3fa91c "Is this still wanted?" --quote "the old flag"']
  },
  reply: {
    ...BARE,
    about: "Answer thread n as the agent, or several threads at once",
    words: { id, thread: Args.text({ name: "n" }), text: Args.text({ name: "text" }), ...anyWords("n text") },
    takesText: true,
    examples: ['pn-3fa91c 2 "Done: the flag stays."', 'pn-3fa91c 1 "Moved to noon." 3 "There is no room."']
  },
  sessions: {
    about: "List the open reviews, newest first",
    words: {},
    flags: {
      json: toggle("json", "Print the list as one line of JSON"),
      all: toggle("all", "Include decided reviews"),
      open: valued(Options.integer("open"), "n", "Open the nth review of the list; with no number, the first"),
      clean: toggle("clean", "First delete ended reviews that hold no drafts and nothing uncollected")
    },
    defaultNumbers: { open: "1" },
    examples: ["--open 2"]
  },
  archive: { ...BARE, about: "Open the home, which shows whose turn it is in every review, and print its link" },
  export: {
    about: "Print a whole review as Markdown: every round's threads, replies and verdicts",
    words: { id },
    flags: { html: toggle("html", "Print one self-contained HTML file instead, with the images") },
    examples: ["pn-3fa91c --html > review.html"]
  },
  close: { ...BARE, about: "Dismiss a review and keep its drafts", words: { id } },
  forget: { ...BARE, about: "Delete everything stored for a review", words: { id } },
  serve: { ...BARE, about: "Run the review server in the foreground" },
  stop: { ...BARE, about: "Stop the review server; reviews are kept" },
  setup: {
    about: "Wire Plannotator into the agents that are installed, or into those named",
    words: anyWords("host"),
    flags: {
      "dry-run": toggle("dry-run", "Show what would change, and change nothing"),
      remove: toggle("remove", "Undo what setup did")
    },
    examples: ["claude opencode --dry-run", "--remove"]
  },
  doctor: { ...BARE, about: "Check this machine and the wiring of each agent, and say how to fix what is broken" },
  mcp: {
    about: "Serve the plannotator tool to an MCP client, over stdin and stdout",
    words: {},
    flags: {
      wait: valued(atLeast(1, Options.float("wait")), "seconds", "How long one call waits for a verdict (default: 45)")
    },
    examples: ["--wait 20"]
  },
  "data-dir": { ...BARE, about: "Print where reviews are stored" },
  completions: {
    ...BARE,
    about: "Print a script that completes commands and flags in bash, fish or zsh",
    words: {
      shell: Args.choice<Shell>(
        SHELLS.map((shell) => [shell, shell]),
        { name: "shell" }
      )
    },
    examples: ["bash >> ~/.bash_completion"]
  },
  plugin: { ...BARE, about: "Answer one message of the plugin protocol, read from stdin", internal: true },
  "copilot-plan": { ...BARE, about: "Answer one event of Copilot CLI's preToolUse hook", internal: true }
} satisfies Record<string, Declaration>

export type CommandName = keyof typeof COMMANDS

export type FlagValues<Name extends CommandName> = Command.ParseConfig<(typeof COMMANDS)[Name]["flags"]>

/** A command's flags and words, parsed. */
export type Call<Name extends CommandName> = FlagValues<Name> & Command.ParseConfig<(typeof COMMANDS)[Name]["words"]>

export const declarationOf = (name: CommandName): Declaration => COMMANDS[name]

export const COMMAND_NAMES = Object.keys(COMMANDS) as ReadonlyArray<CommandName>

export const PUBLIC_COMMANDS = COMMAND_NAMES.filter((name) => !declarationOf(name).internal)

export const flagsOf = (name: CommandName): ReadonlyArray<string> =>
  Object.keys(COMMANDS[name].flags).map((flag) => `--${flag}`)

export const usageOf = (name: CommandName): string =>
  [name, ...Object.values(declarationOf(name).words).flatMap((word) => linesOf(Args.getHelp(word)).slice(0, 1))]
    .join(" ")
    .replace(/<([^>]+)>\.\.\./, "[$1]...")
