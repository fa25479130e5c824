// The part of Claude Code's mod API that we use. Its own declarations cannot be shipped; the real host tests this.

type Streamed<Piece, Result> = AsyncGenerator<Piece, Result> & { readonly result: Promise<Result> }

export interface Timer {
  cancel(): void
}

export type Completion =
  { readonly isAnswered: true } | { readonly isAnswered: false; readonly reason: string; readonly error?: string }

/** The loader lets `$` be called and passed to top-level functions, but never stored or taken apart. */
export interface Api {
  readonly session: {
    id(): Promise<string>
    cwd(): Promise<string>
    model(): Promise<string>
    messages(): Promise<ReadonlyArray<{ readonly role: string; readonly text: string }>>
  }
  readonly env: { get(name: string): Promise<string | undefined> }
  readonly plugin: { readonly root: string }
  readonly fs: { read(path: string): Promise<string>; exists(path: string): Promise<boolean> }
  readonly clock: { after(millis: number, then: () => void): Timer }
  readonly store: {
    get(key: string): Promise<unknown>
    set(key: string, value: unknown): Promise<unknown>
    delete(key: string): Promise<unknown>
  }
  readonly process: {
    hookEnv(): Promise<Readonly<Record<string, string>>>
    run(argv: ReadonlyArray<string>): Promise<{ readonly stdout: string }>
    spawn(request: {
      argv: ReadonlyArray<string>
      input: string
    }): Streamed<{ readonly stream: "stdout" | "stderr"; readonly text: string }, unknown>
  }
  readonly prompt: { submit(prompt: { text: string }): Promise<{ readonly drop?: string }> }
  readonly model: {
    stream(
      request: { prompt: string; maxTokens: number } & ({ from: object } | { model: string }),
      options: { signal: AbortSignal }
    ): Streamed<{ readonly text: string }, Completion>
  }
  readonly ui: { log(text: string): void }
  readonly tool: {
    register(tool: { name: string; description: string; inputSchema: object; isDeferred: false }): Promise<unknown>
  }
}

interface InLoop {
  /** Present only in a subagent. */
  readonly agentId?: string
}

export type ToolAnswer = { readonly result: unknown } | { readonly deny: string }

/** Each event's input and answer. */
interface Events {
  "session.start": [{ readonly isInteractive: boolean }, unknown]
  "session.load": [object, unknown]
  "session.end": [{ readonly sessionId: string }, unknown]
  "session.state": [{ readonly status: "busy" | "waiting" | "idle" }, unknown]
  "turn.start": [InLoop, unknown]
  "turn.complete": [InLoop, unknown]
  "command.run": [
    { readonly command: string; readonly args: string },
    { readonly text?: string; readonly isTextDisplayOnly?: true }
  ]
  "tool.check": [
    { readonly input: unknown },
    { readonly decision: "allow" | "ask" | "deny" } & Partial<Record<"rule" | "hook" | "plugin" | "ceiling", string>>
  ]
  /** The call's arguments are spread on it. */
  "tool.run": [InLoop & Readonly<Record<string, unknown>>, ToolAnswer]
}

export type Input<Name extends keyof Events> = Events[Name][0]
export type Answer<Name extends keyof Events> = Events[Name][1]

type Hook<Name extends keyof Events> = (
  $: Api,
  event: Input<Name>,
  next: (event: Input<Name>) => Promise<Answer<Name>>
) => Promise<Answer<Name>>

export interface On {
  <Name extends keyof Events>(name: Name, hook: Hook<Name>): void
  <Name extends keyof Events>(name: Name, matcher: Readonly<Record<string, string | RegExp>>, hook: Hook<Name>): void
}
