import { randomUUID } from "node:crypto"
import type { Comment, TextAnchor } from "../../src/domain/review/comment.ts"
import type { Person } from "./person.ts"

/** A Replace of `quote` as the page would make it, or without `body` a Delete. In a diff, name the `path`. */
export const editOf = async (someone: Person, quote: string, body?: string, path?: string): Promise<Comment> => {
  const { diff, documents } = someone.view
  const document = documents.find((other) => other.path === path) ?? documents[0]
  const { text, hash } = diff
    ? await someone.call("side", { snapshot: diff.snapshot, path: path ?? "", side: "new" })
    : { hash: document.hash, text: await someone.call("text", document) }
  const start = text.indexOf(quote)
  const range = { hash, start, end: start + quote.length, quote }
  const anchor: TextAnchor = { type: "text", path: path ?? document.path, side: diff && "new", ...range }
  return { key: randomUUID(), kind: body === undefined ? "delete" : "replace", body: body ?? "", anchor }
}

/** Stores the draft and then applies it, as the page does. */
export const applyEdit = async (someone: Person, ...edit: [quote: string, body?: string, path?: string]) => {
  const comment = await editOf(someone, ...edit)
  await someone.call("edit", { type: "saved", comment })
  return someone.apply(comment)
}
