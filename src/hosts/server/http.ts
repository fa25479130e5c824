import { Readable } from "node:stream"
import * as HttpIncomingMessage from "@effect/platform/HttpIncomingMessage"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as Response from "@effect/platform/HttpServerResponse"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { readMessage } from "../../domain/protocol/envelope.ts"
import type * as Schema from "../../domain/Schema.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { Refused } from "./guards.ts"

const SAFE_HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff"
}

/** Whatever it holds, a response can neither run nor be read by another origin unless `headers` says so. */
export const respond = (
  body: string | Uint8Array | ReadonlyArray<Uint8Array>,
  contentType: string,
  { status = 200, headers }: { readonly status?: number; readonly headers?: Readonly<Record<string, string>> } = {}
): Response.HttpServerResponse => {
  const options = { status, contentType, headers: { ...SAFE_HEADERS, ...headers } }
  if (typeof body === "string") return Response.uint8Array(Buffer.from(body), options)
  return body instanceof Uint8Array ? Response.uint8Array(body, options) : Response.raw(Readable.from(body), options)
}

export const PLAIN_TEXT = "text/plain; charset=utf-8"

export const json = (body: string): Response.HttpServerResponse => respond(body, "application/json")

/** Reads the body as a schema's JSON. One that announces more than the limit is refused unread. */
export const bodyAs = Effect.fn(function* <A, I>(schema: Schema.Schema<A, I>, megabytes: number) {
  const request = yield* HttpServerRequest
  const tooLarge = new Refused({ status: 413, reason: `A request may hold ${megabytes}MB at most.` })
  if (Number(request.headers["content-length"]) > megabytes * MEGABYTE) return yield* tooLarge
  const text = yield* Effect.mapError(
    HttpIncomingMessage.withMaxBodySize(request.text, Option.some(megabytes * MEGABYTE)),
    () => tooLarge
  )
  return yield* readMessage(schema, text)
})
