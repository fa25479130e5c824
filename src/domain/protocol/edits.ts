import { boxesIn } from "../review/boxes.ts"
import type { Comment } from "../review/comment.ts"
import type { Event } from "../review/events.ts"
import type { Fixing } from "../review/fixes.ts"
import { type Discussion, saysSomething, threadWith, writtenWith } from "../review/threads.ts"
import type { Edit } from "./pageProtocol.ts"

export const keyOf = (edit: Edit): string => ("comment" in edit ? edit.comment.key : edit.key)

export const withKey = (edit: Edit, key: string): Edit =>
  "comment" in edit ? { ...edit, comment: { ...edit.comment, key } } : { ...edit, key }

/** A short name for all that the person can change in a comment. It is the FNV-1a hash of that. */
export const versionOf = (comment: Comment): number => {
  const { body, weight, choices, images = [], anchor } = comment
  const copies = boxesIn(comment).map(({ copy }) => copy)
  const range = anchor?.type === "text" ? [anchor.hash, anchor.start] : anchor?.type === "rendered" && anchor.selector
  const text = JSON.stringify([body, weight, choices, [...images, ...copies], anchor?.quote, range])
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return hash
}

export const isSameWording = (one: Comment, other: Comment): boolean => versionOf(one) === versionOf(other)

/** Whether these very words have been written to the file. They must neither be written again nor become a draft. */
export const isApplied = ({ fixes }: Fixing, comment: Comment): boolean =>
  fixes.some((fix) => fix.state !== "undone" && fix.comment.key === comment.key && isSameWording(fix.comment, comment))

/** The versions of a comment that are stored: the saved one, and the one in its open box. */
export const storedVersions = (discussion: Discussion, key: string): ReadonlyArray<number> => {
  const written = writtenWith(discussion, key)
  return [
    ...(written && written.status !== "removed" ? [written] : []),
    ...discussion.unfinished.filter((comment) => comment.key === key)
  ].map(versionOf)
}

/** Whether an edit would destroy words that its writer has not seen, which another tab has stored meanwhile. */
export const overwritesUnseen = (discussion: Discussion, edit: Edit, seen: ReadonlyArray<number>): boolean => {
  const atStake = edit.type === "discarded" ? { ...discussion, threads: [], replies: [] } : discussion
  const known = "comment" in edit ? [...seen, versionOf(edit.comment)] : seen
  return storedVersions(atStake, keyOf(edit)).some((version) => !known.includes(version))
}

/** Saving a new reply in a resolved thread reopens it. */
export const withReopening = (discussion: Discussion, edit: Edit): ReadonlyArray<Event> => {
  const isNew = edit.type === "saved" && writtenWith(discussion, edit.comment.key)?.status !== "draft"
  const thread = isNew ? threadWith(discussion, edit.comment.replyTo ?? "") : undefined
  return thread?.resolved ? [{ type: "settled", key: thread.key, resolved: false, byReply: true }, edit] : [edit]
}

/** What a verdict does to the open boxes: half-typed text goes with it, and a draft whose box was emptied is removed. */
export const closingBoxes = (discussion: Discussion): ReadonlyArray<Event> =>
  // Emptied boxes come last, so that a thread with one reply emptied and another begun stays open.
  discussion.unfinished
    .toSorted((a, b) => Number(saysSomething(b)) - Number(saysSomething(a)))
    .flatMap((comment): ReadonlyArray<Event> => {
      const { key } = comment
      const edit: Edit = saysSomething(comment) ? { type: "saved", comment } : { type: "removed", key }
      // What was sent never changes.
      return writtenWith(discussion, key)?.status === "sent"
        ? [{ type: "discarded", key }, withKey(edit, `${key}-more`)]
        : withReopening(discussion, edit)
    })
