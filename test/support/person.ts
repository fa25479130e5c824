import { randomUUID } from "node:crypto"
import type { PageCall, Payload, Result } from "../../src/domain/protocol/pageCalls.ts"
import type { ReviewView } from "../../src/domain/protocol/pageProtocol.ts"
import type { Comment } from "../../src/domain/review/comment.ts"
import type { Decision } from "../../src/domain/review/events.ts"

/** Someone at a review's link, who acts through the calls that the page makes and sees only what it has loaded. */
export const person = async ({ url }: { url: string }) => {
  /** Rejects with the server's message, and the failure's tag as `tag`. */
  const call = async <Name extends PageCall>(name: Name, input: Payload<Name>) => {
    const response = await fetch(`${url}api/${name}`, {
      method: "POST",
      // A kept connection would fail the first call after a server restart.
      headers: { origin: new URL(url).origin, "content-type": "application/json", connection: "close" },
      body: JSON.stringify(input)
    })
    const text = await response.text()
    const reply = text.startsWith("{") ? JSON.parse(text) : { message: text }
    if (!response.ok) throw Object.assign(new Error(reply.message), { tag: reply.error?._tag })
    return reply.ok as Result<Name>
  }

  let view = await call("refresh", {})
  const seeing = async (next: Promise<ReviewView>) => {
    view = await next
    return view
  }

  const anchorOf = async (quote: string, occurrence: number, document: number) => {
    const { path, hash } = view.documents[document]
    const text = await call("text", { hash })
    let start = -1
    for (let n = 0; n < occurrence; n++) {
      start = text.indexOf(quote, start + 1)
      if (start < 0) throw new Error(`The document does not hold ${JSON.stringify(quote)} ${occurrence} times`)
    }
    return { type: "text" as const, path, hash, start, end: start + quote.length, quote }
  }

  /** Saves a comment, on `quote` if one is given, and gives it back. */
  const comment = async (
    body: string,
    on: { quote?: string; occurrence?: number; document?: number; kind?: Comment["kind"]; unfinished?: boolean } = {}
  ) => {
    const anchor = on.quote === undefined ? undefined : await anchorOf(on.quote, on.occurrence ?? 1, on.document ?? 0)
    const made: Comment = { key: randomUUID(), kind: on.kind ?? (anchor ? "comment" : "general"), body, anchor }
    await seeing(call("edit", { type: on.unfinished ? "typed" : "saved", comment: made }))
    return made
  }

  const threadKey = (n: number) => view.threads.find((thread) => thread.n === n)?.key ?? ""

  const reply = (n: number, body: string) =>
    seeing(call("edit", { type: "saved", comment: { key: randomUUID(), kind: "reply", body, replyTo: threadKey(n) } }))

  const decide = (decision: Decision) =>
    seeing(
      call("decide", {
        decision,
        request: view.request.id,
        revision: view.revision,
        snapshot: view.diff?.snapshot,
        verdicts: view.verdicts
      })
    )

  return {
    get view() {
      return view
    },
    call,
    comment,
    reply,
    settle: (n: number, resolved = true) => seeing(call("settle", { key: threadKey(n), resolved })),
    apply: (comment: Comment) => seeing(call("applyFix", { comment, revision: view.revision })),
    undo: (n: number) => seeing(call("undoFix", { n })),
    decide,
    reload: () => seeing(call("refresh", {})),
    copy: () => call("feedback", { revision: view.revision }),
    send: () => decide("annotated"),
    approve: () => decide("approved"),
    close: () => decide("dismissed")
  }
}

export type Person = Awaited<ReturnType<typeof person>>
