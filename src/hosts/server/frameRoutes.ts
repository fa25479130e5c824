import { createHmac } from "node:crypto"
import * as HttpRouter from "@effect/platform/HttpRouter"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as Effect from "effect/Effect"
import { OutsideReview } from "../../domain/errors/review.ts"
import { isOwnRequest } from "../../domain/machine/network.ts"
import { BRIDGE_FILE } from "../../domain/protocol/frameProtocol.ts"
import { assetTypeOf, localPathOf } from "../../domain/protocol/serving.ts"
import { documentAt, hostNamesOf, type Review } from "../../domain/review/review.ts"
import type { Document } from "../../domain/review/subject.ts"
import { type Frame, FramedPages, isFramed } from "../../services/sources/documents/FramedPages.ts"
import { Inventories } from "../../services/sources/documents/Inventories.ts"
import { Access, matchesSecret, namedReview, notFound, Refused } from "./guards.ts"
import { respond } from "./http.ts"
import { builtFile } from "./pageRoutes.ts"

/**
 * The token in a frame's address opens one text and its assets, and the secret cannot be worked out from it.
 * Remote content has a token of its own, so that a page cannot grant it to itself.
 */
const frameOf = (review: Review, document: Document, remote: boolean): Frame & { readonly remote: boolean } => {
  const grant = JSON.stringify(["frame", document.path, document.hash, remote])
  const token = createHmac("sha256", review.secret).update(grant).digest("base64url")
  return { review, document, remote, prefix: `/f/${review.id}/${token}/` }
}

/**
 * In a sandbox, WebKit takes `'self'` for the page's opaque origin, so the frame's own address is also spelled out. A
 * proxy hides the scheme that the browser used, and may hide the name, which is then one that the person listed.
 */
const ownSources = ({ prefix }: Frame, hosts: ReadonlyArray<string>): string =>
  ["'self'", ...new Set(hosts.flatMap((host) => [`http://${host}${prefix}`, `https://${host}${prefix}`]))].join(" ")

const policy = (own: string, remote: boolean): string =>
  [
    "sandbox allow-scripts allow-forms allow-modals",
    `default-src ${own} 'unsafe-inline' 'unsafe-eval' data: blob:${remote ? " https: http:" : ""}`,
    `connect-src data: blob:${remote ? " https:" : ""}`,
    "form-action 'none'"
  ].join("; ")

// A sandboxed page has no origin, so even its own modules and fonts are foreign to it.
const READABLE_BY_FRAME = { "access-control-allow-origin": "*", "cross-origin-resource-policy": "cross-origin" }

const notAnAsset = (): Refused =>
  new Refused({ status: 404, reason: "This is not part of the page under review. Reload brings the page back." })

const serve = Effect.gen(function* () {
  const { url, headers } = yield* HttpServerRequest
  const review = yield* namedReview
  const address = url.replace(/\?.*/s, "")
  const given = `${address.split("/", 4).join("/")}/`
  const frame = review.documents
    .filter((document) => isFramed(document) && document.onDisk)
    .flatMap((document) => [frameOf(review, document, false), frameOf(review, document, true)])
    .find(({ prefix }) => matchesSecret(given, prefix))
  const names = [...(yield* Access).hostNames, ...hostNamesOf(review)]
  const origin = headers.origin === "null" ? undefined : headers.origin
  if (!frame || !isOwnRequest({ host: headers.host, origin }, names)) return yield* notFound()

  const pages = yield* FramedPages
  if (localPathOf(address) === localPathOf(pages.addressOf(frame))) {
    const own = ownSources(frame, [headers.host ?? "", ...names])
    return respond(yield* pages.page(frame), "text/html; charset=utf-8", {
      headers: { "content-security-policy": policy(own, frame.remote), "x-dns-prefetch-control": "off" }
    })
  }
  const type = assetTypeOf(address)
  const isBridge = address === frame.prefix + BRIDGE_FILE
  const asset = isBridge ? undefined : yield* pages.asset(frame, address)
  if (asset) (yield* Inventories).noteServed(review, asset.file, asset.bytes)
  const body = isBridge ? yield* builtFile(BRIDGE_FILE) : asset?.body
  return type && body !== undefined ? respond(body, type, { headers: READABLE_BY_FRAME }) : yield* notAnAsset()
})

/** All that an HTML file's frame can ask for. */
export const frameRoute = HttpRouter.fromIterable([HttpRouter.makeRoute("GET", "/f/:id/:token/*", serve)])

export const frameAt = (review: Review, path: string, remote: boolean): Effect.Effect<Frame, OutsideReview> => {
  const document = documentAt(review, path)
  return document && isFramed(document)
    ? Effect.succeed(frameOf(review, document, remote))
    : new OutsideReview({ reference: path })
}
