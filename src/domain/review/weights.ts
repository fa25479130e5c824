import type { Comment, Weight } from "./comment.ts"

export const WEIGHT_NAMES: Record<Weight, string> = { blocking: "Blocking", question: "Question", nit: "Nit" }

/** A question asks for no edit, so a comment that is an edit cannot be one. */
export const weightsFor = ({ kind }: Pick<Comment, "kind">): ReadonlyArray<Weight> =>
  kind === "replace" || kind === "delete" ? ["blocking", "nit"] : ["blocking", "question", "nit"]

type Weighed = Pick<Comment, "key" | "weight" | "replyTo"> & { readonly status: string; readonly resolved?: boolean }

/** A reply can make its thread blocking, and nothing but resolving the thread takes that back. */
export const weightOf = (thread: Weighed, replies: ReadonlyArray<Weighed>): Weight | undefined =>
  replies.some(({ weight }) => weight === "blocking") ? "blocking" : thread.weight

/** The blocking threads among threads and replies that are still open, or that a reply is about to reopen. */
export const blockingAmong = <A extends Weighed>(writings: ReadonlyArray<A>): ReadonlyArray<A> => {
  if (!writings.some(({ weight }) => weight === "blocking")) return []
  const present = writings.filter(({ status }) => status !== "removed")
  const blocking = new Set(present.flatMap(({ key, replyTo = key, weight }) => (weight === "blocking" ? replyTo : [])))
  const isOpen = ({ key, resolved }: A): boolean =>
    !resolved || present.some(({ replyTo, status }) => replyTo === key && status !== "sent")
  return present.filter((thread) => blocking.has(thread.key) && isOpen(thread))
}
