import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { FetchFailed } from "../../../domain/errors/fetch.ts"
import { NotLive } from "../../../domain/errors/liveApp.ts"
import { hostNameOf, LOOPBACK, localAddress } from "../../../domain/machine/network.ts"
import { variablesWhere } from "../../../domain/machine/variables.ts"
import { APP_HOSTS, appAddress, appMaterial } from "../../../domain/protocol/liveApp.ts"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import type { Content } from "../../../domain/review/subject.ts"
import { decodeText } from "../../../domain/targets/decode.ts"
import { type Article, jinaHeaders, readJinaAnswer } from "../../../domain/targets/jina.ts"
import { formatOfAnswer, hasCredentials, namesMarkdown, pageOf } from "../../../domain/targets/urls.ts"
import { withLineFeeds } from "../../../domain/text/lines.ts"
import { oneLine } from "../../../domain/text/text.ts"
import { Environment } from "../../Environment.ts"
import { sha256 } from "../../files.ts"
import { inform } from "../../HostNotifier.ts"
import { Settings } from "../../Settings.ts"
import { convertHtml, NO_TEXT } from "../documents/convertHtml.ts"
import { type Fetched, fetchFrom, isPublic, locate, type Site } from "./fetching.ts"

export class JinaOrigin extends Context.Reference<JinaOrigin>()("JinaOrigin", {
  defaultValue: () => "https://r.jina.ai"
}) {}

const ACCEPT = "text/html, application/xhtml+xml, text/markdown;q=0.9, text/plain;q=0.8, */*;q=0.1"
const ACCEPT_MARKDOWN = "text/markdown, text/plain;q=0.9, */*;q=0.1"

const JINA_HINT = "For a public page, --jina sends the URL to Jina Reader, a third party that runs them"

type Page = Pick<Content, "format" | "text" | "convertedFrom" | "baseUrl"> & { readonly title?: string }

/** A page's HTML differs with every fetch, by a token or a time, so only a change of its text makes a revision. */
const converted = ({ title, markdown }: Article, baseUrl: string): Page => {
  const heading = title !== "" && !/^# |^=+$/m.test(markdown.slice(0, 500)) ? `# ${oneLine(title)}\n\n` : ""
  const text = `${heading}${withLineFeeds(markdown).trim()}\n`
  return { title, format: "markdown", text, convertedFrom: sha256(text), baseUrl }
}

const textOf = ({ bytes, charset, site, mediaType }: Fetched): Effect.Effect<string, FetchFailed> =>
  Effect.mapError(
    decodeText(bytes, "the page", { charset, isHtml: formatOfAnswer(site.url, mediaType) === "html" }),
    () =>
      new FetchFailed({
        reason: `the answer is not ${charset ?? "utf-8"} text, and declares no other encoding that fits`
      })
  )

const pageIn = Effect.fn("webMaterial.pageIn")(function* (fetched: Fetched) {
  const { site, mediaType } = fetched
  const format = formatOfAnswer(site.url, mediaType)
  if (!format) return yield* new FetchFailed({ reason: `the answer is ${mediaType}, not a web page or text` })
  const text = yield* textOf(fetched)
  const baseUrl = pageOf(site.url)
  if (text.trim() === "") return yield* new FetchFailed({ reason: "the page is empty" })
  if (format !== "html") return { format, text, baseUrl } satisfies Page as Page
  const article = yield* Effect.mapError(
    convertHtml({ html: text, url: baseUrl }),
    (reason) => new FetchFailed({ reason: reason === NO_TEXT ? `${reason}. ${JINA_HINT}` : reason })
  )
  return converted(article, baseUrl)
})

export const fetchDirectly = (site: Site) =>
  Effect.flatMap(fetchFrom(site, { accept: namesMarkdown(site.url) ? ACCEPT_MARKDOWN : ACCEPT }), pageIn)

export const fetchThroughJina = Effect.fn("webMaterial.fetchThroughJina")(function* (page: string) {
  const { variables } = yield* Environment
  const reader = yield* locate(`${yield* JinaOrigin}/${page}`)
  const answer = yield* fetchFrom(reader, jinaHeaders(variables.JINA_API_KEY?.trim()))
  return converted(yield* readJinaAnswer(yield* textOf(answer)), page)
})

const directly = Effect.fn("webMaterial.directly")(function* (site: Site) {
  yield* inform(`  Fetching ${pageOf(site.url)}`)
  return { ...(yield* fetchDirectly(site)), isFromJina: false }
})

const throughJina = Effect.fn("webMaterial.throughJina")(function* (page: string) {
  yield* inform(`  Fetching ${page} through Jina Reader (r.jina.ai). --no-jina fetches it directly.`)
  return { ...(yield* fetchThroughJina(page)), isFromJina: true }
})

/** Loads a URL for a review: as it is, converted here, or through Jina Reader if that was asked for. */
export const loadUrl = Effect.fn("webMaterial.loadUrl")(function* (
  location: string,
  { jina }: { readonly jina: boolean | undefined }
) {
  const settings = yield* Settings
  const site = yield* locate(location)
  const { url } = site
  const target = pageOf(url)
  const wantsJina = jina ?? settings.switched("JINA") ?? (yield* settings.config).jina ?? false
  // A fragment is never sent in a request, so Jina Reader would show another page of the app.
  const suitsJina = isPublic(site) && !hasCredentials(url) && !namesMarkdown(url) && !target.includes("#")
  if (jina && !suitsJina)
    yield* inform("  Jina Reader is not used: it gets only a public web page, with no credentials and no #/route.")
  const { title, isFromJina, ...page } = yield* wantsJina && suitsJina
    ? Effect.catchAll(throughJina(target), ({ reason }) =>
        Effect.zipRight(inform(`  Jina Reader failed: ${oneLine(reason)}`), directly(site))
      )
    : directly(site)
  const isLocal = site.addresses.some(({ scope }) => scope === "loopback")
  const used = variablesWhere(
    (yield* Environment).variables,
    (name) => /^(https?|no)_proxy$/i.test(name) || (isFromJina && name === "JINA_API_KEY")
  )
  const needsCaller = hasCredentials(url) || (!isLocal && Object.values(used).some(Boolean))
  return {
    subject: {
      kind: "url",
      title: title || url.host + url.pathname.replace(/\/$/, ""),
      target,
      fetched: { throughJina: isFromJina, needsCaller }
    },
    fetchedWith: { location: url.href, variables: used },
    identity: ["url", target],
    contents: [{ ...page, path: target, onDisk: false }]
  } satisfies Material as Material
})

/** A live app, if that is what runs at the URL and it can be shown. Otherwise nothing, unless one is insisted on. */
export const loadApp = Effect.fn("webMaterial.loadApp")(function* (location: string, insists: boolean) {
  const notLive = (reason: NotLive["reason"]) => (insists ? new NotLive({ reason }) : Effect.succeed(undefined))
  const url = appAddress(location)
  if (!url || (namesMarkdown(url) && !insists)) return yield* notLive("address")
  const settings = yield* Settings
  const linkHost = hostNameOf(settings.variable("URL_HOST") ?? localAddress(settings.variable("BIND") ?? LOOPBACK))
  if (settings.isRemote || !APP_HOSTS.includes(linkHost ?? "")) return yield* notLive("remote")
  const { site, mediaType } = yield* fetchFrom(yield* locate(location), { accept: ACCEPT })
  // A redirect within the app is the browser's to follow: it may be logged in where we are not.
  const start = site.url.origin === url.origin ? url : appAddress(site.url.href)
  return start && mediaType === "text/html" ? appMaterial(start) : yield* notLive("answer")
})
