import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { type AddressInfo, createServer } from "node:net"
import { vi } from "vitest"
import { type Engine, type Launch, type Point, WINDOW } from "./engine.ts"

/** WebDriver spells the keys that type nothing as private characters. */
const NAMED_KEYS: Record<string, string> = {
  Enter: "\uE006",
  Shift: "\uE008",
  Control: "\uE009",
  Alt: "\uE00A",
  Escape: "\uE00C",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
  Delete: "\uE017"
}

const freePort = async (): Promise<number> => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address() as AddressInfo
  await once(server.close(), "close")
  return port
}

const moveTo = ({ x, y }: Point) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) })

const start = async ({ home, proxyPort }: Parameters<Launch>[0], patience: number): Promise<Engine> => {
  const screen = `${WINDOW.width}x${WINDOW.height}x24`
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", screen], {
    stdio: ["ignore", "pipe", "ignore"]
  })
  const [number] = await once(display.stdout, "data")
  const port = await freePort()
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
    stdio: "ignore",
    env: {
      PATH: process.env.PATH,
      HOME: home,
      DISPLAY: `:${Number(number)}`,
      LANG: "C.UTF-8",
      NO_AT_BRIDGE: "1",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1"
    }
  })
  // The browser ends with its display.
  const stop = () => Promise.all([driver, display].map((child) => child.kill() && once(child, "exit")))

  let base = `http://127.0.0.1:${port}`
  const call = async (method: string, path: string, body?: object, limit = 30_000) => {
    const response = await fetch(base + path, {
      method,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(limit)
    })
    const { value } = await response.json()
    if (!response.ok) throw new Error(`WebKit refused ${path}: ${value.error}. ${value.message}`)
    return value
  }
  const act = (type: string, actions: Array<object>, id = type) =>
    call("POST", "/actions", { actions: [{ type, id, actions }] })

  try {
    await vi.waitFor(() => call("GET", "/status"), 30_000)
    const address = `127.0.0.1:${proxyPort}`
    const proxy = { proxyType: "manual", httpProxy: address, sslProxy: address, noProxy: ["127.0.0.1", "localhost"] }
    base += `/session/${(await call("POST", "/session", { capabilities: { alwaysMatch: { proxy } } }, patience)).sessionId}`
    await call("POST", "/window/rect", { x: 0, y: 0, ...WINDOW })
  } catch (error) {
    await stop()
    throw error
  }

  return {
    goTo: (url) => call("POST", "/url", { url }),
    evaluate: async (expression, where) => {
      if (where === "frame") await call("POST", "/frame", { id: 0 })
      try {
        return await call("POST", "/execute/sync", { script: `return ${expression}`, args: [] })
      } finally {
        if (where === "frame") await call("POST", "/frame", { id: null })
      }
    },
    drag: (from, to) =>
      act("pointer", [moveTo(from), { type: "pointerDown", button: 0 }, moveTo(to), { type: "pointerUp", button: 0 }]),
    press: (...keys) => {
      const values = keys.map((key) => NAMED_KEYS[key] ?? key)
      return act("key", [
        ...values.map((value) => ({ type: "keyDown", value })),
        ...values.toReversed().map((value) => ({ type: "keyUp", value }))
      ])
    },
    // The driver scrolls by the difference from the same wheel's last turn, so each turn has a new wheel.
    wheel: (at, deltaY) => act("wheel", [{ ...moveTo(at), type: "scroll", deltaX: 0, deltaY }], randomUUID()),
    close: () => call("DELETE", "").finally(stop)
  }
}

/** A start takes about a second, but now and then the driver never answers. It is then started anew, with more time. */
export const launchWebKit: Launch = async (options) => {
  for (let patience = 3000; ; patience += 3000) {
    try {
      return await start(options, patience)
    } catch (error) {
      if (error.name !== "TimeoutError" || patience > 20_000) throw error
    }
  }
}
