import { FileSystem } from "@effect/platform/FileSystem"
import * as HttpRouter from "@effect/platform/HttpRouter"
import { HttpServerRequest, ParsedSearchParams } from "@effect/platform/HttpServerRequest"
import * as Response from "@effect/platform/HttpServerResponse"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { PICTURE_NAME } from "../../domain/pictures/formats.ts"
import { APP_HOSTS } from "../../domain/protocol/liveApp.ts"
import type { Boot, Preferences } from "../../domain/protocol/pageProtocol.ts"
import { assetTypeOf, IMAGE_TYPES } from "../../domain/protocol/serving.ts"
import { pagePath, type Review } from "../../domain/review/review.ts"
import { kindOf } from "../../domain/review/subjectKinds.ts"
import { extensionOf } from "../../domain/targets/fileTypes.ts"
import { Installation } from "../../services/Installation.ts"
import { viewOf } from "../../services/review/pageViews.ts"
import { Inventories } from "../../services/sources/documents/Inventories.ts"
import { ReviewFiles } from "../../services/sources/documents/ReviewFiles.ts"
import { Sources } from "../../services/sources/Sources.ts"
import { ContentStore } from "../../services/store/ContentStore.ts"
import { PreferenceStore } from "../../services/store/PreferenceStore.ts"
import { linkRoute, notFound } from "./guards.ts"
import { respond } from "./http.ts"

// Remote images are allowed here, and held back by the page until the person clicks.
const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob: https: http:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'"
].join("; ")

// A worker obeys the policy that came with its script. The one that draws diagrams may load our scripts and no more.
const WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'"

/** This also bounds where a framed page can take its own frame. */
const framePolicy = ({ subject }: Review): string =>
  `frame-src ${kindOf(subject).isLive ? APP_HOSTS.map((name) => `http://${name}:*`).join(" ") : "'self'"}`

const readFile = (file: string) => Effect.flatMap(FileSystem, (fs) => Effect.mapError(fs.readFile(file), notFound))

export const builtFile = Effect.fn(function* (name: string) {
  return yield* readFile((yield* Path).join((yield* Installation).folder, "page", name))
})

/** A page with its first data inside it. It has its theme before its script has run. */
export const builtPage = Effect.fn(function* (
  name: string,
  boot: object,
  policy: string,
  theme: Preferences["theme"] = "system"
) {
  const html = Buffer.from(yield* builtFile(name))
    .toString()
    .replace('lang="en"', `$& data-theme="${theme}"`)
    .replace('"BOOT"', () => JSON.stringify(boot).replaceAll("<", "\\u003c"))
  return respond(html, "text/html; charset=utf-8", {
    headers: { "content-security-policy": policy, "cross-origin-opener-policy": "same-origin" }
  })
})

const page = Effect.fn(function* (linked: Review) {
  // Everything that the page loads is relative to the link's last slash.
  if (!/\/(\?|$)/.test((yield* HttpServerRequest).url.replace(/^\/r\/[^/]+\//, "")))
    return Response.redirect(pagePath(linked))
  // On a full disk the last stored text is better than no page.
  const sources = yield* Sources
  const review = yield* Effect.orElseSucceed(sources.catchUp(linked.id, "pageLoad"), () => linked)
  const { file, ...content } = yield* sources.of(review).openingPage(review)
  const boot: Boot = {
    ...content,
    view: yield* viewOf(review),
    preferences: yield* (yield* PreferenceStore).get
  }
  const policy = `${PAGE_POLICY}; ${framePolicy(review)}`
  return yield* builtPage(file, boot, policy, boot.preferences.theme)
})

export const appFile = Effect.gen(function* () {
  const { name = "" } = yield* HttpRouter.params
  const type = /^\w[\w.-]*$/.test(name) ? assetTypeOf(name) : undefined
  if (type === undefined) return yield* notFound()
  return respond(yield* builtFile(name), type, {
    headers: { "cache-control": "private, max-age=604800, immutable", "content-security-policy": WORKER_POLICY }
  })
})

const image = Effect.fn(function* (review: Review) {
  const { from, reference } = yield* ParsedSearchParams
  const file = yield* Effect.mapError(
    (yield* ReviewFiles).referredTo(review, String(from), String(reference)),
    notFound
  )
  const type = IMAGE_TYPES[extensionOf(file)]
  if (!type) return yield* notFound()
  const [bytes, inventories] = yield* Effect.all([readFile(file), Inventories])
  inventories.noteServed(review, file, bytes)
  return respond(bytes, type)
})

/** A stored picture. Like every response it is sandboxed, so an SVG runs nothing even when it is opened directly. */
const attachment = Effect.fn(function* ({ id }: Review) {
  const { name = "" } = yield* HttpRouter.params
  const type = PICTURE_NAME.test(name) && assetTypeOf(name)
  if (!type) return yield* notFound()
  return respond(yield* Effect.mapError((yield* ContentStore).bytes(id, name), notFound), type)
})

export const pageRoutes = HttpRouter.concatAll(
  linkRoute("GET", "", page),
  linkRoute("GET", "app/:name", () => appFile),
  linkRoute("GET", "image", image),
  linkRoute("GET", "attachment/:name", attachment)
)
