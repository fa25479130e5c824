import * as Http from "node:http"
import type { Duplex } from "node:stream"
import { pipeline } from "node:stream/promises"
import { escapeUTF8 } from "entities/escape"
import { withFirstInHead } from "../../domain/html/inject.ts"
import { BRIDGE_FILE } from "../../domain/protocol/frameProtocol.ts"

export interface ProxyOptions {
  /** The one origin that requests go to. */
  readonly upstream: URL
  readonly bridge: Uint8Array
  readonly isAllowed: (headers: Http.IncomingHttpHeaders) => boolean
  /** The origins that may show the app in a frame. */
  readonly framedBy: () => ReadonlyArray<string>
}

const BRIDGE_PATH = `/__plannotator/${BRIDGE_FILE}`
const LONGEST_PRELUDE = 64 * 1024

const moved = (url: string, from: string, to: string): string =>
  url === from || url.startsWith(`${from}/`) ? to + url.slice(from.length) : url

const ownOrigin = ({ headers }: Http.IncomingMessage): string => `http://${headers.host}`

const wantsPage = ({ headers }: Http.IncomingMessage): boolean =>
  ["iframe", "document"].includes(String(headers["sec-fetch-dest"]))

/** The request as the app would have got it from a tab of its own. Only the path is the caller's to choose. */
const forward = (request: Http.IncomingMessage, upstream: URL): Http.ClientRequest => {
  const headers = { ...request.headers, host: upstream.host }
  for (const name of ["origin", "referer"] as const) {
    const value = headers[name]
    if (value) headers[name] = moved(value, ownOrigin(request), upstream.origin)
  }
  if (wantsPage(request)) {
    for (const name of ["if-none-match", "if-modified-since"] as const) delete headers[name]
    headers["accept-encoding"] = "identity"
  }
  // Browsers take any name under `localhost` for this machine, and not every system's resolver does.
  return Http.request(upstream.origin.replace(/\/\/.+\.localhost\b/, "//localhost"), {
    method: request.method,
    path: request.url,
    headers,
    agent: false
  })
}

/** Adds a tag as soon as the head has begun, so that a streamed page still streams. Latin-1 keeps every byte. */
const injecting = (tag: string) =>
  async function* (chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    let start: string | undefined = ""
    for await (const chunk of chunks) {
      if (start === undefined) {
        yield chunk
        continue
      }
      start += chunk.toString("latin1")
      if (start.length < LONGEST_PRELUDE && !/<(?!html\b)[a-z][^>]*>/i.test(start)) continue
      yield Buffer.from(withFirstInHead(start, tag), "latin1")
      start = undefined
    }
    if (start !== undefined) yield Buffer.from(withFirstInHead(start, tag), "latin1")
  }

const relay = (request: Http.IncomingMessage, response: Http.ServerResponse, options: ProxyOptions): void => {
  const { upstream, framedBy } = options
  const outgoing = forward(request, upstream)
  response.on("close", () => outgoing.destroy())
  outgoing.on("error", () => {
    if (response.headersSent) return void response.destroy()
    response.writeHead(502, { "content-type": "text/html; charset=utf-8", refresh: "2" })
    response.end(
      `<!doctype html><p style="margin:20vh 24px;font:15px system-ui;text-align:center">Nothing answers at ${escapeUTF8(upstream.origin)}. Start the app again, and it will come back here.`
    )
  })
  outgoing.on("response", (answer) => {
    const headers = { ...answer.headers }
    if (headers.location) headers.location = moved(headers.location, upstream.origin, ownOrigin(request))
    const isPage = wantsPage(request) && /^text\/html/i.test(headers["content-type"] ?? "")
    if (isPage) {
      for (const name of ["content-length", "x-frame-options", "content-security-policy-report-only"])
        delete headers[name]
      // The app's own policy would refuse both the frame and the script.
      headers["content-security-policy"] = `frame-ancestors 'self' ${framedBy().join(" ")}`
      headers["cache-control"] = "no-store"
    }
    response.writeHead(answer.statusCode ?? 502, headers).flushHeaders()
    const tag = `<script src="${BRIDGE_PATH}" data-upstream="${escapeUTF8(upstream.origin)}"></script>`
    const isPlain = (headers["content-encoding"] ?? "identity") === "identity"
    const sent = isPage && isPlain ? pipeline(answer, injecting(tag), response) : pipeline(answer, response)
    sent.catch(() => response.destroy())
  })
  request.pipe(outgoing)
}

/** Hot reload runs over a WebSocket. */
const tunnel = (request: Http.IncomingMessage, socket: Duplex, head: Buffer, upstream: URL): void => {
  const outgoing = forward(request, upstream)
  socket.on("close", () => outgoing.destroy())
  for (const refusal of ["error", "response"]) outgoing.on(refusal, () => socket.destroy())
  outgoing.on("upgrade", ({ rawHeaders }, far, farHead) => {
    const lines = rawHeaders.map((part, index) => part + (index % 2 ? "\r\n" : ": ")).join("")
    socket.write(`HTTP/1.1 101 Switching Protocols\r\n${lines}\r\n`)
    socket.write(farHead)
    far.write(head)
    pipeline(socket, far, socket).catch(() => far.destroy())
  })
  outgoing.end()
}

/** A server that stands in for one app, and adds the frame's script to its pages. */
export const createProxy = (options: ProxyOptions): Http.Server => {
  // A request line with a whole URL is how a client asks a proxy for another host.
  const admits = ({ url, headers }: Http.IncomingMessage): boolean =>
    Boolean(url?.startsWith("/")) && options.isAllowed(headers)
  /** Node throws on a path or header that it will not send, and that must not end the review server. */
  const guarded = (connection: { destroy(): unknown }, work: () => void): void => {
    try {
      work()
    } catch {
      connection.destroy()
    }
  }
  return Http.createServer((request, response) => {
    if (!admits(request)) response.writeHead(403).end("This host name or origin is not allowed.")
    else if (request.url === BRIDGE_PATH)
      response.writeHead(200, { "content-type": "text/javascript; charset=utf-8" }).end(options.bridge)
    else guarded(response, () => relay(request, response, options))
  }).on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy())
    if (admits(request)) guarded(socket, () => tunnel(request, socket, head, options.upstream))
    else socket.end("HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n")
  })
}
