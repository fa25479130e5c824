import { gzipSync } from "node:zlib"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, test } from "vitest"
import { FetchFailed } from "../../../../src/domain/errors/fetch.ts"
import { formatOfAnswer } from "../../../../src/domain/targets/urls.ts"
import { FetchSeconds } from "../../../../src/services/sources/web/fetching.ts"
import { JinaOrigin, loadUrl } from "../../../../src/services/sources/web/material.ts"
import { type Address, NameLookup } from "../../../../src/services/sources/web/NameLookup.ts"
import { scopeOf } from "../../../../src/services/sources/web/web.lazy.ts"
import { caller } from "../../../layers/caller.ts"
import { recordingNotifier } from "../../../layers/recordingNotifier.ts"
import { answer, type Route, redirect, website } from "../../../support/website.ts"

// Every name leads to loopback, whatever scope it claims. No resolver knows them, so a fetch that succeeds has
// connected to the address that was checked.
const SCOPES: Record<string, ReadonlyArray<Address["scope"]>> = {
  "harbour.test": ["public"],
  "mirror.test": ["public"],
  "reader.test": ["public"],
  "wiki.internal": ["public"],
  "office.test": ["private"],
  "mixed.test": ["public", "private"],
  "127.0.0.1": ["loopback"]
}

const Names = Layer.succeed(NameLookup, {
  addressesOf: (name) =>
    SCOPES[name]
      ? Effect.succeed(SCOPES[name].map((scope) => ({ address: "127.0.0.1", scope })))
      : new FetchFailed({ reason: `no address was found for ${name}` })
})

const DIRECT = answer("text/plain", "Direct.")
const jinaSays = (data: object) => answer("application/json", JSON.stringify({ code: 200, status: 20000, data }))

interface Options {
  jina?: boolean
  env?: Record<string, string>
  config?: object
  seconds?: number
}

const web = async (
  routes: Record<string, Route> = { "*": DIRECT },
  reader = jinaSays({ title: "Tides", content: "Read." })
) => {
  const [site, jina] = [await website(routes), await website({ "*": reader })]
  const { notices, layer } = recordingNotifier()
  const at = (host: string, path = "/tides") => `http://${host}:${site.port}${path}`
  const load = (url: string, { jina: flag, env = {}, config = {}, seconds = 30 }: Options = {}) =>
    loadUrl(url, { jina: flag }).pipe(
      Effect.provide([Names, layer, caller({ "/home/.plannotator/config.json": JSON.stringify(config) }, env)]),
      Effect.provideService(JinaOrigin, `http://reader.test:${jina.port}`),
      Effect.provideService(FetchSeconds, seconds),
      Effect.match({ onSuccess: ({ contents }) => contents[0].text, onFailure: ({ message }) => message }),
      Effect.runPromise
    )
  return { site, jina, notices, at, load }
}

test("on request a public page goes through Jina Reader, with the key, and the progress line says so", async () => {
  const { site, jina, notices, at, load } = await web()
  const url = at("harbour.test", "/tides?day=1")
  expect(await load(`${url}#noon`, { jina: true, env: { JINA_API_KEY: "key" } })).toBe("# Tides\n\nRead.\n")
  await load(url, { config: { jina: true } })
  expect(jina.requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([
    [`/${url}`, "Bearer key"],
    [`/${url}`, undefined]
  ])
  expect(jina.requests[0].headers).toMatchObject({ accept: "application/json", "x-no-cache": "true" })
  expect(notices[0]).toContain("through Jina Reader")
  expect(site.requests).toEqual([])
})

test.each([
  ["nothing asked for", "harbour.test", "/tides?token=1", { env: { JINA_API_KEY: "key" } }],
  ["--no-jina", "harbour.test", "/tides", { jina: false, env: { PLANNOTATOR_JINA: "1" } }],
  ["PLANNOTATOR_JINA=0", "harbour.test", "/tides", { env: { PLANNOTATOR_JINA: "0" }, config: { jina: true } }],
  ["jina: false", "harbour.test", "/tides", { config: { jina: false } }],
  ["a Markdown path", "harbour.test", "/TIDES.MDX?raw=1", { jina: true }],
  ["an app's route", "harbour.test", "/#/tides", { jina: true }],
  ["credentials", "ann:secret@harbour.test", "/tides", { jina: true }],
  ["loopback", "127.0.0.1", "/tides", { jina: true }],
  ["a name with a private address", "office.test", "/tides", { jina: true }],
  ["a name with one private address of two", "mixed.test", "/tides", { jina: true }],
  ["a local name", "wiki.internal", "/tides", { jina: true }]
])("Jina Reader hears nothing with %s", async (_, host, path, options) => {
  const { jina, at, load } = await web()
  expect(await load(at(host, path), options)).toBe("Direct.")
  expect(jina.requests).toEqual([])
})

test("the environment turns Jina Reader on against the config, and an unknown name never reaches it", async () => {
  const { jina, at, load } = await web()
  expect(await load(at("typo.test"), { jina: true })).toBe("Failed to fetch URL: no address was found for typo.test")
  expect(jina.requests).toEqual([])
  expect(await load(at("harbour.test"), { env: { PLANNOTATOR_JINA: "1" }, config: { jina: false } })).toContain("Read.")
})

test.each<[string, Route]>([
  ["429 Too Many Requests", (response) => response.writeHead(429).end("{}")],
  ["returned error 403", jinaSays({ content: "Denied.", warning: "Target URL returned error 403: Forbidden" })],
  ["found no text", jinaSays({ title: "", content: " " })],
  ["could not be read", answer("text/html", "<p>Busy")],
  ["timed out", () => {}]
])("the page is fetched directly, without the key, after Jina Reader's %s", async (reason, reader) => {
  const { site, notices, at, load } = await web(undefined, reader)
  const seconds = reason === "timed out" ? 1 : 30
  expect(await load(at("harbour.test"), { jina: true, env: { JINA_API_KEY: "key" }, seconds })).toBe("Direct.")
  expect(notices[1]).toContain(reason)
  expect(site.requests[0].headers.authorization).toBeUndefined()
})

test.each([
  ["harbour.test", "mirror.test", true],
  ["office.test", "127.0.0.1", true],
  ["office.test", "harbour.test", true],
  ["harbour.test", "office.test", false],
  ["harbour.test", "127.0.0.1", false],
  ["harbour.test", "mixed.test", false],
  ["mixed.test", "office.test", false]
])("a redirect from %s to %s is followed: %s", async (from, to, isFollowed) => {
  const { site, at, load } = await web({ "/end": DIRECT })
  site.routes["/tides"] = redirect(at(to, "/end"))
  expect(await load(at(from))).toContain(isFollowed ? "Direct." : "a local or private address")
  expect(site.requests).toHaveLength(isFollowed ? 2 : 1)
})

/** The proxy answers for every site, so what it is asked for goes no further. */
const office = async () => {
  const [{ load, ...rest }, proxy] = [await web(), await website({ "*": answer("text/plain", "Proxied.") })]
  const env = { HTTP_PROXY: `ann:p%40ss@127.0.0.1:${proxy.port}`, NO_PROXY: "example.test, .mirror.test,typo.test" }
  return { ...rest, proxy, load: (url: string, jina?: boolean) => load(url, { env, jina }) }
}

test("a proxy gets all but loopback and NO_PROXY, also a name that only it can look up", async () => {
  const { proxy, jina, at, load } = await office()
  expect(await load(at("harbour.test"))).toBe("Proxied.")
  expect(await load(at("outside.test"), true)).toBe("Proxied.")
  expect(await load(at("mirror.test"))).toBe("Direct.")
  expect(await load(at("127.0.0.1"))).toBe("Direct.")
  expect(await load(at("typo.test"))).toBe("Failed to fetch URL: no address was found for typo.test")
  expect(proxy.requests.map(({ url }) => url)).toEqual([at("harbour.test"), at("outside.test")])
  expect(proxy.requests[0].headers["proxy-authorization"]).toBe(`Basic ${btoa("ann:p@ss")}`)
  expect(jina.requests).toEqual([])
})

test("behind a proxy, a page that may be public still cannot redirect to a private host", async () => {
  const { proxy, site, at, load } = await office()
  for (const from of ["harbour.test", "outside.test"])
    for (const to of ["office.test", "127.0.0.1", "unlisted.internal", "elsewhere.test"]) {
      proxy.routes[at(from)] = redirect(at(to, "/end"))
      expect(await load(at(from))).toContain(to === "elsewhere.test" ? "Proxied." : "a local or private address")
    }
  expect(site.requests).toEqual([])
})

test("HTTPS_PROXY is asked for a tunnel, and its refusal or absence is one clear error", async () => {
  const { load } = await web()
  const tunnels: Array<string | undefined> = []
  const proxy = await website({})
  proxy.server.on("connect", ({ url }, socket) => {
    tunnels.push(url)
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n")
  })
  const through = (address: string) => load("https://outside.test/tides?token=1", { env: { https_proxy: address } })
  expect(await through(proxy.origin)).toMatch(/^Failed to fetch URL: Proxy response \(403\)/)
  expect(tunnels).toEqual(["outside.test:443"])
  proxy.server.close()
  expect(await through(proxy.origin)).toContain("nothing is listening at outside.test or its proxy")
  expect(await through("http://ann:hunter2@:x")).toBe(
    "Failed to fetch URL: HTTPS_PROXY or HTTP_PROXY is not a valid URL"
  )
})

test("ten redirects pass, and eleven do not", async () => {
  const hops = Array.from({ length: 11 }, (_, n) => [`/${n + 1}`, redirect(`/${n}`)])
  const { at, load } = await web({ ...Object.fromEntries(hops), "/0": DIRECT })
  expect(await load(at("office.test", "/10"))).toBe("Direct.")
  expect(await load(at("office.test", "/11"))).toBe("Failed to fetch URL: more than 10 redirects")
})

test("credentials follow a redirect within their origin, and no further", async () => {
  const { site, at, load } = await web({ "/end": DIRECT })
  site.routes["/tides"] = redirect(at("harbour.test", "/next"))
  site.routes["/next"] = redirect(at("mirror.test", "/end"))
  await load(at("ann:p%40ss100%@harbour.test"))
  const basic = `Basic ${btoa("ann:p@ss100%")}`
  expect(site.requests.map(({ headers }) => headers.authorization)).toEqual([basic, basic, undefined])
})

const TOO_MUCH = Buffer.alloc(10 * 1024 * 1024 + 1, "a")
const GZIP = { "content-encoding": "gzip" }

test.each<[string, Route, string]>([
  ["an error", (response) => response.writeHead(404).end(), "answered 404 Not Found"],
  ["a trickle", (response) => response.write("Slow"), "timed out after 1 s"],
  ["too much", answer("text/plain", TOO_MUCH), "larger than 10 MB"],
  ["too much once unpacked", answer("text/plain", gzipSync(TOO_MUCH), GZIP), "larger than 10 MB"],
  ["a PDF", answer("application/pdf", "%PDF"), "application/pdf, not a web page"],
  ["nothing", answer("text/html", ""), "the page is empty"],
  ["half a page", (response) => response.write("Half", () => response.destroy()), "before the page was complete"],
  ["an undeclared encoding", answer("text/plain", Buffer.from("café", "latin1")), "not utf-8 text"],
  ["a redirect to another scheme", redirect("mailto:ann@harbour.test"), "not a valid http or https URL"]
])("%s is one clear error", async (_, route, reason) => {
  const { at, load } = await web({ "*": route })
  const message = await load(at("office.test"), { seconds: reason.startsWith("timed") ? 1 : 30 })
  expect(message).toMatch(/^Failed to fetch URL: .+$/)
  expect(message).toContain(reason)
})

test.each<[Route, string]>([
  [answer("text/markdown", gzipSync("\uFEFFone\r\ntwo"), GZIP), "one\ntwo"],
  [answer("text/plain; charset=windows-1252", Uint8Array.of(0x93, 0x80, 0xe9, 0x94)), "“€é”"],
  [answer('Text/Plain; Charset="Shift_JIS"', Uint8Array.of(0x92, 0xaa)), "潮"]
])("reads a packed or declared encoding (%#)", async (route, text) => {
  const { at, load } = await web({ "*": route })
  expect(await load(at("office.test"))).toBe(text)
})

test.each([
  ["/log", "text/plain", "source"],
  ["/log", undefined, "source"],
  ["/notes", "text/markdown", "markdown"],
  ["/README.md", "text/plain", "markdown"]
])("shows %s that comes as %s as %s", (path, mediaType, format) => {
  expect(formatOfAnswer(new URL(path, "http://harbour.test"), mediaType)).toBe(format)
})

test.each([
  ["loopback", "127.8.0.1 ::1 ::ffff:127.0.0.1 0.0.0.0"],
  ["private", "10.1.2.3 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 fd00::1 fe80::1 ::ffff:a00:1 64:ff9b::a00:1"],
  ["public", "172.32.0.1 2600::1 64:ff9b::ac20:1"]
])("classes addresses as %s, with no connection made", (scope, addresses) => {
  for (const address of addresses.split(" ")) expect(scopeOf(address), address).toBe(scope)
})
