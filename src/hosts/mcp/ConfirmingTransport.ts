import { isJSONRPCResultResponse, type JSONRPCMessage, type RequestId } from "@modelcontextprotocol/server"
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio"

/** Stdio that tells when a call's result has left the process. The library sends none for a cancelled call. */
export class ConfirmingTransport extends StdioServerTransport {
  readonly #waiting = new Map<RequestId, () => void>()
  #onClosed = (): void => {}

  readonly closed = new Promise<void>((resolve) => {
    this.#onClosed = resolve
  })

  onceWritten(id: RequestId, cancelled: AbortSignal, then: () => void): void {
    if (cancelled.aborted) return
    this.#waiting.set(id, then)
    cancelled.addEventListener("abort", () => this.#waiting.delete(id))
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    const then = isJSONRPCResultResponse(message) ? this.#take(message.id) : undefined
    await super.send(message)
    // The library is content once the stream has the text. A write's callback comes after those before it went out.
    if (then) process.stdout.write("", (error) => error || then())
  }

  override async close(): Promise<void> {
    await super.close()
    this.#onClosed()
  }

  #take(id: RequestId): (() => void) | undefined {
    const then = this.#waiting.get(id)
    this.#waiting.delete(id)
    return then
  }
}
