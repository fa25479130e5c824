import { Scope } from "../diff/model.ts"
import * as Schema from "../Schema.ts"

export const Conversation = Schema.Struct({ host: Schema.String, id: Schema.String })
export type Conversation = typeof Conversation.Type

/** How the verdict is to be put. It is stored, so that `wait` can answer as the first command would have. */
export const Mode = Schema.Struct({
  gate: Schema.Boolean,
  output: Schema.Literal("plain", "json", "hook", "strict"),
  requireApproval: Schema.Boolean
})
export type Mode = typeof Mode.Type

export const PLAIN: Mode = { gate: false, output: "plain", requireApproval: false }

export const GATE: Mode = { ...PLAIN, gate: true }

/** One way for the agent to go on after an approval, such as a permission mode. */
export const Choice = Schema.Struct({ id: Schema.String, label: Schema.String })
export type Choice = typeof Choice.Type

/** Wrappers from the config, by `<section>.<key>`. */
export const Prompts = Schema.Record({ key: Schema.String, value: Schema.String })
export type Prompts = typeof Prompts.Type

/** Where an opening came from, by which the person tells one review from another. */
export const Origin = Schema.Struct({
  /** The name of the repository, which all its worktrees share, or else of the folder. */
  project: Schema.optional(Schema.String),
  branch: Schema.optional(Schema.String),
  /** The host that asked, also one that names no conversation. */
  agent: Schema.optional(Schema.String)
})
export type Origin = typeof Origin.Type

/** What opens the next round of a review, whichever directory the agent is in by then. */
export const Reopening = Schema.Struct({
  command: Schema.Literal("annotate", "review"),
  words: Schema.Array(Schema.String),
  /** Where the first opening was made. */
  folder: Schema.optional(Schema.String),
  /** By their names, without the dashes. */
  flags: Schema.Record({ key: Schema.String, value: Schema.Union(Schema.String, Schema.Literal(true)) })
})
export type Reopening = typeof Reopening.Type

/** One opening of a review. */
export const Request = Schema.Struct({
  /** Made by the caller, so that an opening repeated after a lost answer counts once. */
  id: Schema.String,
  mode: Mode,
  /** Who takes the verdict: the command that opened it, a later `wait`, or the conversation's plugin. */
  collector: Schema.Literal("command", "wait", "plugin"),
  conversation: Schema.optional(Conversation),
  origin: Schema.optional(Origin),
  choices: Schema.optional(Schema.Array(Choice)),
  reopening: Schema.optional(Reopening),
  /** Whether the agent has the `plannotator` tool. A shell command or a plan cannot be sure that its host offers it. */
  tool: Schema.optional(Schema.Literal("present", "possible")),
  prompts: Prompts,
  /** What the caller asked a code review to compare. The person, or a later caller, may choose something else. */
  scope: Schema.optional(Scope),
  /** From the config: how "Open in editor" makes its address. */
  editor: Schema.optional(Schema.String),
  /** From the config: the quick labels, in place of the usual ones. */
  labels: Schema.optional(Schema.Array(Schema.String)),
  /** Where a gate's caller works. A plan that lies in no repository belongs to the worktree there. */
  folder: Schema.optional(Schema.String),
  /** The caller has turned Ask off. */
  withoutAsk: Schema.optional(Schema.Boolean),
  /** The caller asked for a link on the tailnet. */
  onTailnet: Schema.optional(Schema.Boolean),
  /** Further names under which the caller said the page will be reached. */
  hostNames: Schema.Array(Schema.String)
})
export type Request = typeof Request.Type

interface ModeFlags {
  readonly gate?: boolean
  readonly json?: boolean
  readonly hook?: boolean
  readonly "require-approval"?: boolean
  readonly "result-file"?: string | undefined
}

export const modeOf = (flags: ModeFlags): Mode => {
  const requireApproval = flags["require-approval"] ?? false
  const strict = requireApproval || flags["result-file"] !== undefined
  return {
    gate: Boolean(flags.gate || flags.hook),
    output: strict ? "strict" : flags.hook ? "hook" : flags.json ? "json" : "plain",
    requireApproval
  }
}

/** A hook approves by printing nothing, which leaves no room for notes. */
export const carriesNotes = (mode: Mode): boolean => mode.output !== "hook"
