import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { FetchFailed } from "../../../domain/errors/fetch.ts"
import { systemReason } from "../../../domain/errors/reason.ts"
import { NO_PROXIES, type Proxies, proxiesIn } from "../../../domain/machine/proxies.ts"
import { hasLocalName } from "../../../domain/targets/urls.ts"
import { Environment } from "../../Environment.ts"
import { type Address, NameLookup } from "./NameLookup.ts"

const MEGABYTES = 10
const REDIRECTS = 10

export class FetchSeconds extends Context.Reference<FetchSeconds>()("FetchSeconds", { defaultValue: () => 30 }) {}

/** A URL, which may hold credentials, and the addresses that its host was found at. It has none if only a proxy can find it. */
export interface Site {
  readonly url: URL
  readonly addresses: ReadonlyArray<Address>
}

export interface Fetched {
  /** Where the redirects ended. */
  readonly site: Site
  readonly mediaType: string | undefined
  readonly charset: string | undefined
  readonly bytes: Uint8Array
}

const isPrivate = ({ url, addresses }: Site): boolean =>
  hasLocalName(url) || addresses.some(({ scope }) => scope !== "public")

export const isPublic = (site: Site): boolean => site.addresses.length > 0 && !isPrivate(site)

/** One public address is enough: a stranger's name could list a private one beside it. */
const mayBePublic = ({ url, addresses }: Site): boolean =>
  addresses.length === 0 ? !hasLocalName(url) : addresses.some(({ scope }) => scope === "public")

const failed = (reason: string): FetchFailed => new FetchFailed({ reason })

const networkFailure = (error: unknown, { host }: URL, mayUseProxy: boolean): FetchFailed => {
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : ""
  const peer = mayUseProxy ? `${host} or its proxy` : host
  if (code === "ECONNREFUSED") return failed(`nothing is listening at ${peer}`)
  if (code === "ECONNRESET" || code === "UND_ERR_SOCKET" || code === "UND_ERR_RES_CONTENT_LENGTH_MISMATCH")
    return failed(`${peer} closed the connection before the page was complete`)
  if (code === "EPROTO" || code === "ERR_SSL_WRONG_VERSION_NUMBER")
    return failed(`no secure connection to ${peer} could be made; it may speak only http://`)
  if (code === "ERR_INVALID_URL") return failed("HTTPS_PROXY or HTTP_PROXY is not a valid URL")
  return failed(systemReason(cause).trim())
}

const inTime = <A, R>(work: Effect.Effect<A, FetchFailed, R>): Effect.Effect<A, FetchFailed, R> =>
  Effect.flatMap(FetchSeconds, (seconds) =>
    Effect.timeoutFail(work, { duration: seconds * 1000, onTimeout: () => failed(`timed out after ${seconds} s`) })
  )

const hasProxy = ({ httpProxy, httpsProxy }: Proxies, { protocol }: URL): boolean =>
  httpProxy !== "" || (protocol === "https:" && httpsProxy !== "")

export const locate = Effect.fn("fetching.locate")(function* (location: string, base?: URL) {
  const url = URL.canParse(location, base) ? new URL(location, base) : undefined
  // It is not echoed: nothing can tell where the password of a malformed URL ends.
  if (!url || !/^https?:$/.test(url.protocol))
    return yield* failed(`${base ? "it redirects to something that" : "it"} is not a valid http or https URL`)
  const proxies = proxiesIn((yield* Environment).variables)
  // In many offices only the proxy can look up outside names.
  const addresses = yield* Effect.catchAll((yield* NameLookup).addressesOf(url.hostname), (failure) =>
    hasProxy(proxies, url) ? Effect.succeed([]) : failure
  )
  return { url, addresses } satisfies Site as Site
}, inTime)

/**
 * Fetches over HTTP, through the caller's proxy if there is one, within the limits and the rule on redirects.
 * Credentials, in the URL or in `headers`, go to the first origin alone.
 */
export const fetchFrom = Effect.fn("fetching.fetchFrom")(function* (
  first: Site,
  headers: Readonly<Record<string, string>>
) {
  const { send } = yield* Effect.promise(() => import("./web.lazy.ts"))
  const configured = proxiesIn((yield* Environment).variables)
  const { authorization: _, ...harmless } = headers
  let site = first
  for (let redirects = 0; redirects <= REDIRECTS; redirects++) {
    const isFirstOrigin = site.url.origin === first.url.origin
    const { username, password } = isFirstOrigin ? first.url : { username: "", password: "" }
    const url = Object.assign(new URL(site.url), { username, password })
    // To a proxy, loopback is another machine.
    const mayUseProxy = hasProxy(configured, url) && !site.addresses.some(({ scope }) => scope === "loopback")
    const proxies = mayUseProxy ? configured : NO_PROXIES
    const request = { ...site, url, proxies, headers: isFirstOrigin ? headers : harmless, megabytes: MEGABYTES }
    const answer = yield* Effect.tryPromise({
      try: (signal) => send({ ...request, signal }),
      catch: (error) => networkFailure(error, url, mayUseProxy)
    })
    if ("bytes" in answer) {
      const contentType = answer.contentType.toLowerCase()
      const [mediaType] = /^[^;\s]+/.exec(contentType) ?? []
      const [, charset] = /;\s*charset="?([\w:.-]+)/.exec(contentType) ?? []
      return { site, mediaType, charset, bytes: answer.bytes } satisfies Fetched as Fetched
    }
    const next = yield* locate(answer.redirect, url)
    if (mayBePublic(site) && isPrivate(next))
      return yield* failed(`${url.host} redirects to ${next.url.host}, which is a local or private address`)
    site = next
  }
  return yield* failed(`more than ${REDIRECTS} redirects`)
}, inTime)
