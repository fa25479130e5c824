import { lookup } from "node:dns/promises"
import { STATUS_CODES } from "node:http"
import { isIP, type LookupFunction } from "node:net"
import { unescape as percentDecoded } from "node:querystring"
import { pipeline, type Readable, type Transform } from "node:stream"
import { createBrotliDecompress, createUnzip } from "node:zlib"
import ipaddr from "ipaddr.js"
import { type buildConnector, type Dispatcher, EnvHttpProxyAgent } from "undici"
import type { Proxies } from "../../../domain/machine/proxies.ts"
import { MEGABYTE } from "../../../domain/targets/fileTypes.ts"
import { hasCredentials } from "../../../domain/targets/urls.ts"
import type { Address } from "./NameLookup.ts"

export const scopeOf = (address: string): Address["scope"] => {
  const parsed = ipaddr.process(address)
  const range = parsed.range()
  // On a network with only IPv6, every IPv4 host is reached at an address that ends in its own.
  if (range === "rfc6052") return scopeOf(parsed.toByteArray().slice(12).join(".")) === "public" ? "public" : "private"
  return range === "unicast" ? "public" : range === "loopback" || range === "unspecified" ? "loopback" : "private"
}

/** Browsers take any name under `localhost` for this machine, though not every system's resolver does. */
export const lookUp = async (hostname: string): Promise<ReadonlyArray<Address>> => {
  const name = hostname.replace(/^\[|\]$/g, "").replace(/^.+\.localhost$/, "localhost")
  return (await lookup(name, { all: true })).map(({ address }) => ({ address, scope: scopeOf(address) }))
}

export interface WebRequest {
  readonly url: URL
  readonly addresses: ReadonlyArray<Address>
  readonly proxies: Proxies
  readonly headers: Readonly<Record<string, string>>
  readonly megabytes: number
  readonly signal: AbortSignal
}

export type WebResponse = { readonly redirect: string } | { readonly contentType: string; readonly bytes: Uint8Array }

const UNPACKERS: Readonly<Record<string, () => Transform>> = {
  gzip: createUnzip,
  deflate: createUnzip,
  br: createBrotliDecompress
}

const headerOf = ({ headers }: Dispatcher.ResponseData, name: string): string => [headers[name] ?? ""].flat()[0] ?? ""

const bodyOf = async (response: Dispatcher.ResponseData, megabytes: number): Promise<Uint8Array> => {
  const tooLarge = new Error(`the page is larger than ${megabytes} MB`)
  if (Number(headerOf(response, "content-length")) > megabytes * MEGABYTE) throw tooLarge
  const unpack = UNPACKERS[headerOf(response, "content-encoding")]
  const body: Readable = unpack ? pipeline(response.body, unpack(), () => {}) : response.body
  const chunks: Array<Buffer> = []
  let size = 0
  for await (const chunk of body) {
    size += chunk.length
    if (size > megabytes * MEGABYTE) throw tooLarge
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

const basicAuthorization = ({ username, password }: URL): string =>
  `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64")}`

/** One request. Unless a proxy takes it, it connects to the given addresses, so a name cannot change after its check. */
export const send = async (request: WebRequest): Promise<WebResponse> => {
  const { url, addresses, proxies, headers, megabytes, signal } = request
  const known = addresses.map(({ address }) => ({ address, family: isIP(address) }))
  const lookup: LookupFunction = (name, _options, answer) =>
    setImmediate(answer, known.length > 0 ? null : new Error(`no address was found for ${name}`), known)
  const dispatcher = new EnvHttpProxyAgent({
    ...proxies,
    // Most proxies allow a tunnel only to port 443.
    proxyTunnel: false,
    connect: { lookup, autoSelectFamily: true, timeout: 0, signal },
    proxyTls: { signal } as buildConnector.BuildOptions
  })
  try {
    const response = await dispatcher.request({
      method: "GET",
      origin: url.origin,
      path: url.pathname + url.search,
      signal,
      headers: {
        "user-agent": "Mozilla/5.0 (compatible; Plannotator)",
        "accept-encoding": "gzip, br",
        ...(hasCredentials(url) && { authorization: basicAuthorization(url) }),
        ...headers
      }
    })
    const { statusCode, body } = response
    // A body that is left unread fails when its connection is closed.
    body.on("error", () => {})
    const location = headerOf(response, "location")
    if ([301, 302, 303, 307, 308].includes(statusCode) && location)
      return { redirect: Buffer.from(location, "latin1").toString() }
    if (statusCode >= 300) throw new Error(`${url.host} answered ${statusCode} ${STATUS_CODES[statusCode] ?? ""}`)
    return { contentType: headerOf(response, "content-type"), bytes: await bodyOf(response, megabytes) }
  } finally {
    await dispatcher.destroy()
  }
}
