const RETRY_MILLIS = 700

interface Listener<Message> {
  readonly query?: string
  /** `isBack` is true for the first message after a break. */
  readonly onMessage: (message: Message, isBack: boolean) => void
  readonly onLost: () => void
  readonly isOver?: () => boolean
}

/** Keeps the page's `live` socket open, through restarts of the server. */
export const listenToServer = <Message>({ query = "", onMessage, onLost, isOver }: Listener<Message>): void => {
  let socket: WebSocket
  let failures = 0
  const connect = (): void => {
    socket = new WebSocket(new URL(`live${query}`, location.href).href.replace(/^http/, "ws"))
    socket.onmessage = ({ data }) => {
      onMessage(JSON.parse(data), failures > 0)
      failures = 0
    }
    socket.onclose = retry
  }
  const retry = (): void => {
    if (isOver?.()) return
    // A server that is being restarted is not worth a warning.
    if (++failures > 2) onLost()
    // Browsers slow down WebSockets that keep failing, so a plain request finds out when the server is back.
    setTimeout(() => fetch("live").then(connect, retry), RETRY_MILLIS)
  }

  connect()
  addEventListener("pagehide", () => socket.readyState === WebSocket.OPEN && socket.send("goodbye"))
}
