import type { Part } from "../../domain/agents/parts.ts"

// The part of Amp's plugin API that we use, as `amp plugins show-docs` gives it.

export interface Message {
  readonly role: "user" | "assistant" | "info"
  readonly content: ReadonlyArray<Part>
}

export interface Thread {
  readonly id: string
  readonly state: { get(): Promise<"idle" | "running" | "awaiting-approval" | "error"> }
  messages(options: { from: "end"; offset: number; limit: number }): Promise<ReadonlyArray<Message>>
  appendUserMessage(message: { type: "user-message"; content: string }): Promise<void>
}

export interface Context {
  readonly ui: {
    notify(message: string): Promise<void>
    /** Nothing if the person cancels. */
    input(options: { title: string; helpText: string; submitButtonText: string }): Promise<string | undefined>
  }
  readonly system: { readonly workspaceRoot: object | null }
  /** Absent until the person has started one. */
  readonly thread?: Thread
}

export interface Amp {
  readonly ai: { generate(request: { prompt: string; system: string; threadID: string }): Promise<string> }
  readonly helpers: { filePathFromURI(uri: object): string }
  readonly threads: { get(id: string): Thread }
  on(event: "session.start", handler: (event: { thread: { id: string } }, context: Context) => Promise<void>): unknown
  registerCommand(
    id: string,
    options: { title: string; category: string; description: string },
    handler: (context: Context) => Promise<void>
  ): unknown
}
