import { signal } from "@preact/signals"
import { noteThatServerAnswers } from "./call.ts"
import { flush } from "./outbox.ts"
import { accept } from "./review.ts"

export const connection = signal<"connected" | "lost" | "forgotten">("connected")

const RETRY_MILLIS = 700

export const stayConnected = (): void => {
  let socket: WebSocket
  let failures = 0
  const connect = (): void => {
    socket = new WebSocket(new URL("live", location.href).href.replace(/^http/, "ws"))
    socket.onmessage = ({ data }) => {
      const next = JSON.parse(data)
      connection.value = next ? "connected" : "forgotten"
      if (next) accept(next)
      noteThatServerAnswers()
      if (failures > 0) void flush()
      failures = 0
    }
    socket.onclose = () => {
      if (connection.peek() === "forgotten") return
      // A server that is being restarted is not worth a warning.
      if (++failures > 2) connection.value = "lost"
      retry()
    }
  }
  // Browsers slow down WebSockets that keep failing, so a plain request finds out when the server is back.
  const retry = (): void =>
    void setTimeout(() => fetch("live").then(connect, () => socket.onclose?.(new CloseEvent("close"))), RETRY_MILLIS)

  connect()
  addEventListener("pagehide", () => socket.readyState === WebSocket.OPEN && socket.send("goodbye"))
}
