import type { Agent } from "../../../domain/agents/builder.ts"
import type { Part } from "../../../domain/agents/parts.ts"
import type { Toast } from "../toast.ts"

// The part of OpenCode 2's plugin API that we use. Its own declarations need Effect 4; the real host tests this.

interface InSession {
  readonly sessionID: string
}

type Parts = ReadonlyArray<Part>

type Hooks<Events> = <Name extends keyof Events>(
  name: Name,
  hook: (event: Events[Name]) => void | Promise<void>
) => Promise<unknown>

type Transform<Item> = (edit: (list: { add(item: Item): void }) => void) => Promise<unknown>

export interface ModelRequest extends InSession {
  system: Array<{ readonly type: "text"; readonly text: string }>
  messages: ReadonlyArray<{ readonly role: string; readonly content: Parts }>
  /** Absent from a request for a title. */
  tools?: Record<string, { input: object }>
}

interface ToolEvent extends InSession {
  readonly tool: string
  readonly id: string
  readonly input: { readonly command?: unknown; readonly background?: unknown } | undefined
}

export interface ToolContext extends InSession {
  readonly id: string
  readonly messageID: string
  readonly agent: string
  readonly signal: AbortSignal
  progress(metadata: object): Promise<void>
}

export type ShownToast = Toast & InSession

export interface Context {
  readonly location: { readonly directory: string }
  readonly agent: {
    list(): Promise<{
      readonly data: ReadonlyArray<{
        readonly id: string
        readonly mode: string
        readonly hidden: boolean
        readonly permissions: Agent["rules"]
      }>
    }>
  }
  readonly command: {
    readonly transform: Transform<{
      readonly name: string
      readonly description: string
      execute(call: InSession & { readonly prompt: { readonly text: string } }): Promise<void>
    }>
  }
  readonly event: {
    subscribe(options: { signal: AbortSignal }): AsyncIterable<{ readonly type: string; readonly data: InSession }>
  }
  readonly permission: {
    assert(
      request: InSession & { agent: string; action: string; resources: ReadonlyArray<string>; source: object }
    ): Promise<void>
  }
  readonly rpc: {
    register(
      definition: object,
      methods: object
    ): Promise<{ events: { emit(name: "toast", data: ShownToast): Promise<void> } }>
  }
  readonly session: {
    readonly hook: Hooks<Record<"context" | "generate" | "compaction" | "title", ModelRequest> & { prompt: InSession }>
    get(session: InSession): Promise<{ parentID?: string; agent?: string; location: { directory: string } }>
    context(
      session: InSession
    ): Promise<ReadonlyArray<{ readonly type: string; readonly text?: string; readonly content?: Parts }>>
    wait(session: InSession, options?: { signal: AbortSignal }): Promise<void>
    prompt(input: InSession & { text: string; delivery: "steer" }): Promise<unknown>
    synthetic(
      input: InSession & { text: string; description: string; resume: false; delivery: "steer" }
    ): Promise<unknown>
    generate(input: InSession & { prompt: string }, options: { signal: AbortSignal }): Promise<{ text: string }>
    switchAgent(input: InSession & { agent: string }): Promise<void>
  }
  readonly shell: {
    readonly hook: Hooks<{ "create.before": { readonly command: string; env: Record<string, string | undefined> } }>
  }
  readonly tool: {
    readonly transform: Transform<{
      readonly name: string
      readonly description: string
      readonly input: object
      readonly options: { readonly codemode: false }
      execute(input: unknown, context: ToolContext): Promise<{ content: string }>
    }>
    readonly hook: Hooks<{
      "execute.before": ToolEvent
      "execute.after": ToolEvent & { result?: { content: string | Parts; output?: { output?: string } } }
    }>
  }
}

export interface TerminalContext {
  readonly client: {
    rpc(definition: object): { events: { on(name: "toast", show: (event: { data: ShownToast }) => void): () => void } }
  }
  readonly ui: { readonly toast: { show(toast: ShownToast): void } }
}
