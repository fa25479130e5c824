import type { Part } from "../../domain/agents/parts.ts"

// The part of Pi's extension API that we use. Its own declarations come only with the whole host, which tests this.

export interface Message {
  readonly role: string
  readonly content?: string | ReadonlyArray<Part>
  readonly timestamp?: number
}

export interface Entry {
  readonly type: string
  readonly message?: Message
  readonly customType?: string
  readonly data?: unknown
}

interface Reply extends AsyncIterable<{ readonly type: string; readonly delta?: string }> {
  result(): Promise<{ readonly stopReason: string; readonly errorMessage?: string }>
}

/** Like `Pi`, it throws once its session has been replaced. */
export interface Context {
  readonly cwd: string
  /** False in print and JSON modes, which end with their turn. Subagents run so. */
  readonly hasUI: boolean
  readonly model: object | undefined
  readonly ui: {
    notify(text: string, level: "info" | "warning" | "error"): void
    setStatus(key: string, text: string | undefined): void
  }
  readonly sessionManager: {
    getSessionId(): string
    getEntries(): ReadonlyArray<Entry>
    getBranch(): ReadonlyArray<Entry>
    /** What the model has, after compaction. */
    buildSessionProjection(): { readonly messages: ReadonlyArray<Message> }
  }
  readonly modelRegistry: {
    streamSimple(
      model: object,
      request: { systemPrompt: string; messages: ReadonlyArray<Message> },
      options: { signal: AbortSignal }
    ): Reply
  }
  isIdle(): boolean
  getSystemPrompt(): string
}

export interface Result {
  readonly content: ReadonlyArray<{ readonly type: "text"; readonly text: string }>
  readonly details: object
  readonly isError: boolean
}

export interface Tool {
  readonly name: string
  readonly label: string
  readonly description: string
  readonly parameters: object
  readonly executionMode: "sequential"
  readonly exposure: "model-only"
  readonly defaultActive?: false
  /** In the system prompt for as long as the tool is active. */
  readonly promptGuidelines?: ReadonlyArray<string>
  /** Runs before Pi checks the input against `parameters`. What it throws is the result. */
  prepareArguments?(input: unknown): unknown
  execute(
    id: string,
    input: unknown,
    signal: AbortSignal | undefined,
    update: unknown,
    context: Context
  ): Promise<Result>
}

export interface ToolEvent {
  readonly toolName: string
  readonly toolCallId: string
  /** Present when another tool made the call. */
  readonly parentToolCallId?: string
  /** A change to it changes what runs, and not what the model's history says. */
  readonly input: Record<string, unknown>
}

/** Each event's input and answer. */
interface Events {
  session_start: [{ readonly reason: string }, never]
  session_tree: [object, never]
  session_shutdown: [object, never]
  tool_call: [ToolEvent, { readonly block: true; readonly reason: string }]
  tool_result: [ToolEvent & { readonly isError: boolean }, Result]
}

type Handler<Name extends keyof Events> = (
  event: Events[Name][0],
  context: Context
) => Promise<Events[Name][1] | undefined> | Promise<void>

export interface Pi {
  on<Name extends keyof Events>(name: Name, handler: Handler<Name>): void
  registerCommand(
    name: string,
    command: { description: string; handler(text: string, context: Context): Promise<void> }
  ): void
  registerTool(tool: Tool): void
  registerFlag(name: string, flag: { description: string; type: "boolean" }): void
  getFlag(name: string): unknown
  getActiveTools(): ReadonlyArray<string>
  getAllTools(): ReadonlyArray<{ readonly name: string; readonly annotations?: { readonly readOnlyHint?: boolean } }>
  setActiveTools(names: ReadonlyArray<string>): void
  /** Stored with the session, and never sent to the model. */
  appendEntry(type: string, data: unknown): void
  /** Does not say whether the message was taken. */
  sendUserMessage(text: string, options: { deliverAs: "followUp" }): void
}

/** Turns the messages that only Pi knows, such as a compaction's summary, into a model's. */
export type ToModel = (messages: ReadonlyArray<Message>) => ReadonlyArray<Message>
