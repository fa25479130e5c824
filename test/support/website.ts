import { once } from "node:events"
import * as Http from "node:http"
import type { AddressInfo } from "node:net"
import { onTestFinished } from "vitest"

export type Route = (response: Http.ServerResponse, request: Http.IncomingMessage) => unknown

export const answer =
  (type: string, body: string | Uint8Array, headers = {}): Route =>
  (response) =>
    response.writeHead(200, { "content-type": type, ...headers }).end(body)

export const redirect =
  (location: string): Route =>
  (response) =>
    response.writeHead(302, { location }).end()

export type Lifetime = (end: () => void) => void

/** A loopback site, by default for one test. `*` answers any other path; without it they are not found. */
export const website = async (routes: Record<string, Route>, lifetime: Lifetime = onTestFinished) => {
  const requests: Array<Http.IncomingMessage> = []
  const server = Http.createServer((request, response) => {
    requests.push(request)
    const route = routes[request.url ?? ""] ?? routes["*"]
    return route ? route(response, request) : response.writeHead(404).end("Nothing here.")
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  lifetime(() => server.close().closeAllConnections())
  const { port } = server.address() as AddressInfo
  return { port, origin: `http://127.0.0.1:${port}`, requests, routes, server }
}
