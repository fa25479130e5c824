import * as Either from "effect/Either"
import { InvalidValue } from "../errors/usage.ts"
import * as Schema from "../Schema.ts"
import { parseUrl } from "../targets/urls.ts"

export const LOOPBACK = "127.0.0.1"
export const DEFAULT_PORT = 19432

export const PortRange = Schema.Struct({ first: Schema.Number, last: Schema.Number })
export type PortRange = typeof PortRange.Type

/** Reads `PLANNOTATOR_PORT`. Nothing means any port. */
export const readPorts = (value: string | undefined): Either.Either<PortRange | undefined, InvalidValue> => {
  if (value === undefined || value.trim() === "0") return Either.right(undefined)
  const [, from, to = from] = /^\s*(\d+)(?:\s*-\s*(\d+))?\s*$/.exec(value) ?? []
  const [first, last] = [Number(from), Number(to)]
  return first >= 1 && first <= last && last <= 65535
    ? Either.right({ first, last })
    : Either.left(
        new InvalidValue({
          setting: "PLANNOTATOR_PORT",
          value,
          expected: "a port up to 65535, or a range such as 19432-19440"
        })
      )
}

export const includesPort = (range: PortRange | undefined, port: number): boolean =>
  !range || (port >= range.first && port <= range.last)

export const portsLabel = ({ first, last }: PortRange): string => (first === last ? `${first}` : `${first}-${last}`)

/** The last port comes first, so that links and open tabs survive a restart. */
export const portsToTry = (range: PortRange | undefined, lastUsed: number | undefined): ReadonlyArray<number> => {
  const allowed = range
    ? Array.from({ length: range.last - range.first + 1 }, (_, step) => range.first + step)
    : [DEFAULT_PORT, 0]
  return lastUsed !== undefined && includesPort(range, lastUsed) ? [...new Set([lastUsed, ...allowed])] : allowed
}

/** The address at which a server bound to `bind` is reached from this machine. */
export const localAddress = (bind: string): string => (bind === "0.0.0.0" || bind === "::" ? LOOPBACK : bind)

export const authority = (address: string, port: number): string =>
  `${address.includes(":") ? `[${address}]` : address}:${port}`

/** The name in `example.com`, `example.com:8080` or `https://example.com`. */
export const hostNameOf = (host: string): string | undefined =>
  parseUrl(host.includes("://") ? host : `http://${host}`)?.hostname || undefined

/** Where printed links start. `urlHost` is a name, a name with a port, or a whole origin. */
export const linkOrigin = (
  server: { readonly bind: string; readonly port: number },
  urlHost: string | undefined
): string => {
  if (urlHost === undefined) return `http://${authority(localAddress(server.bind), server.port)}`
  if (urlHost.includes("://")) return new URL(urlHost).origin
  return /:\d+$/.test(urlHost) ? `http://${urlHost}` : `http://${urlHost}:${server.port}`
}

const LOCAL_NAMES = ["localhost", LOOPBACK, "[::1]"]

export const isLocalName = (name: string): boolean => LOCAL_NAMES.includes(name)

/**
 * Whether a request comes from our own page or from no page. The port in `Host` is free, since it may be forwarded.
 * A page on another local port is foreign, but a name that the person listed may stand behind a proxy.
 */
export const isOwnRequest = (
  { host = "", origin }: { readonly host?: string | undefined; readonly origin?: string | undefined },
  listedNames: ReadonlyArray<string>
): boolean => {
  const name = /^[\w.:[\]-]+$/.test(host) ? hostNameOf(host) : undefined
  if (name === undefined || ![...LOCAL_NAMES, ...listedNames].includes(name)) return false
  if (origin === undefined) return true
  const page = parseUrl(origin)
  if (!page) return false
  const isProxied =
    page.hostname !== name && !LOCAL_NAMES.includes(page.hostname) && listedNames.includes(page.hostname)
  return page.host === host.toLowerCase() || isProxied
}
