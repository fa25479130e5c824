import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Notice } from "../../domain/agents/notices.ts"
import { HostFailed } from "../../domain/errors/plugin.ts"
import type { HostName } from "../../domain/review/conversation.ts"
import { messageOf } from "../../domain/text/text.ts"

/**
 * All that an agent host does for Plannotator. It is promises and plain JSON, since a host may bring another Effect or
 * none. A conversation is named by the host's id for it, and is never a subagent's: nobody would hear a turn there.
 */
export interface PluginPort {
  readonly name: HostName
  /** Runs `plannotator plugin` to its end. Rejects if it cannot start. */
  readonly runCli: (stdin: string, signal: AbortSignal) => Promise<{ readonly stdout: string; readonly stderr: string }>
  /** Shows something to the person, and starts no turn. */
  readonly tell: (conversation: string, notice: Notice) => Promise<void>
  /** Resolves when the running turn has ended, and at once if none is running. */
  readonly whenIdle: (conversation: string, signal: AbortSignal) => Promise<void>
  /** Resolves once that very conversation has taken the text, and rejects if it has not. */
  readonly startTurn: (conversation: string, text: string) => Promise<void>
  /** For a host with `submit_plan`: the plan is approved, and the agent is about to hear so. */
  readonly startBuilding?: (conversation: string) => Promise<void>
  /** The visible messages of one side of the conversation, oldest first. */
  readonly messages: (conversation: string, role: "user" | "assistant") => Promise<ReadonlyArray<string>>
  /** Answers from the conversation's context, also during a turn, and adds nothing to its history. */
  readonly answer: (
    conversation: string,
    prompt: string,
    write: (piece: string) => void,
    signal: AbortSignal
  ) => Promise<void>
  /** What `remember` last stored, also after a restart, or `undefined`. */
  readonly recall: (conversation: string) => Promise<unknown>
  /** Stores JSON. `undefined` deletes it. */
  readonly remember: (conversation: string, value: unknown) => Promise<void>
}

export class PluginHost extends Context.Tag("PluginHost")<PluginHost, PluginPort>() {}

/** One call on the port. `doing` completes "The agent host could not". */
export const fromHost = <A>(doing: string, call: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, HostFailed> =>
  Effect.tryPromise({ try: call, catch: (error) => new HostFailed({ doing, reason: messageOf(error) }) })

/** A notice that the host cannot show has nowhere else to go. */
export const warn = (host: PluginPort, conversation: string, notice: Notice): Effect.Effect<void> =>
  Effect.ignore(Effect.tryPromise(() => host.tell(conversation, notice)))
