import * as Effect from "effect/Effect"
import type { Call } from "../../domain/cli/commands.ts"
import { InvalidValue } from "../../domain/errors/usage.ts"
import { isOpen, type Summary } from "../../domain/review/summary.ts"
import { joined, oneLine, plural } from "../../domain/text/text.ts"
import { inform } from "../../services/HostNotifier.ts"
import { Browser } from "../../services/serving/Browser.ts"
import { ReviewClient } from "../../services/serving/ReviewClient.ts"
import { print } from "./Streams.ts"

const row = (
  { id, state, project, branch, title, drafts, url }: Omit<Summary, "pagePath"> & { readonly url: string },
  index: number
): string => {
  const place = oneLine(joined(" ", [project, branch && `[${branch}]`]))
  const facts = [`${index + 1}.`, id, state, place, oneLine(title), drafts > 0 && `(${plural(drafts, "draft")})`]
  return `${joined("  ", facts)}\n    ${url}`
}

export const sessions = Effect.fn(function* ({ json, all, open, clean }: Call<"sessions">) {
  const client = yield* ReviewClient
  if (clean) yield* inform(`Deleted ${plural((yield* client.call("clean", {})).deleted, "ended review")}.`)
  const { reviews, unreadable } = yield* client.call("list", {})
  yield* Effect.forEach(unreadable, inform)
  const listed = yield* Effect.forEach(all ? reviews : reviews.filter(isOpen), client.withLink)
  const browser = yield* Browser
  const explained = Effect.flatMap(client.linkTo("/"), browser.explain)
  if (open !== undefined) {
    const chosen = listed[open - 1]
    if (!chosen) {
      const expected = listed.length > 0 ? `a number from 1 to ${listed.length}` : "an open review, but there is none"
      return yield* new InvalidValue({ setting: "--open", value: String(open), expected })
    }
    yield* inform(`  Plannotator session ready: ${chosen.url}`)
    return yield* Effect.zipRight(explained, browser.open(chosen.url, undefined))
  }
  if (json) return yield* print(JSON.stringify(listed))
  if (listed.length === 0) return yield* inform(all ? "No reviews." : "No open reviews.")
  yield* Effect.zipRight(print(listed.map(row).join("\n")), explained)
})

export const archive = Effect.fn(function* () {
  const client = yield* ReviewClient
  const browser = yield* Browser
  const link = yield* client.linkTo((yield* client.call("archive", {})).pagePath)
  yield* print(link.url)
  yield* browser.explain(link)
  yield* browser.open(link.url, undefined)
})

export const printExport = Effect.fn(function* ({ id: named, html }: Call<"export">) {
  const { text } = yield* (yield* ReviewClient).call("export", { id: yield* named, format: html ? "html" : "markdown" })
  yield* print(text)
})

export const close = Effect.fn(function* ({ id: named }: Call<"close">) {
  const id = yield* named
  const { wasOpen } = yield* (yield* ReviewClient).call("close", { id })
  yield* inform(wasOpen ? `Closed ${id}. Its drafts are kept.` : `${id} already had its verdict.`)
})

export const forget = Effect.fn(function* ({ id: named }: Call<"forget">) {
  const id = yield* named
  yield* (yield* ReviewClient).call("forget", { id })
  yield* inform(`Deleted everything stored for ${id}.`)
})
