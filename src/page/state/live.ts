import { signal } from "@preact/signals"
import type { ViewUpdate } from "../../domain/protocol/pageProtocol.ts"
import { noteThatServerAnswers } from "./call.ts"
import { flush } from "./outbox.ts"
import { accept } from "./review.ts"
import { listenToServer } from "./socket.ts"

export const connection = signal<"connected" | "lost" | "forgotten">("connected")

export const stayConnected = (): void =>
  listenToServer<ViewUpdate | null>({
    query: "?changes",
    onMessage: (next, isBack) => {
      connection.value = next ? "connected" : "forgotten"
      if (next) accept(next)
      noteThatServerAnswers()
      if (isBack) void flush()
    },
    onLost: () => {
      connection.value = "lost"
    },
    isOver: () => connection.peek() === "forgotten"
  })
