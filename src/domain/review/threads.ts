import type { Anchor, Comment } from "./comment.ts"
import { blockingAmong } from "./weights.ts"

/** Something that the person or the agent wrote. What the agent writes counts as sent at once. */
export interface Written extends Comment {
  readonly author: "person" | "agent"
  readonly status: "draft" | "sent" | "removed"
  readonly sentIn?: { readonly round: number; readonly revision: number }
  /** For what the agent wrote: the revision on which the person had last sent feedback by then. */
  readonly answersRevision?: number | undefined
  /** The agent wrote it, and the person has not read it yet. */
  readonly unread?: boolean
}

export interface Thread extends Written {
  /** Never reused, so a removed comment stays here and gets its number back on undo. */
  readonly n: number
  readonly resolved: boolean
  /** The person has reopened it, and the agent has not been told yet. One reopened by a reply lasts as long as that. */
  readonly reopened?: boolean | "byReply"
}

/** What has been written on a review. */
export interface Discussion {
  readonly threads: ReadonlyArray<Thread>
  /** In the order of writing. Each has `replyTo`. */
  readonly replies: ReadonlyArray<Written>
  /** Comments and replies that are still being typed. One may share its key with the one that it edits. */
  readonly unfinished: ReadonlyArray<Comment>
}

export const upsert = <A>(items: ReadonlyArray<A>, item: A, isSame: (other: A) => boolean): ReadonlyArray<A> =>
  items.some(isSame) ? items.map((other) => (isSame(other) ? item : other)) : [...items, item]

export const threadWith = ({ threads }: Discussion, key: string): Thread | undefined =>
  threads.find((thread) => thread.key === key)

export const writtenWith = (discussion: Discussion, key: string): Written | undefined =>
  threadWith(discussion, key) ?? discussion.replies.find((reply) => reply.key === key)

export const repliesTo = ({ replies }: Pick<Discussion, "replies">, { key }: Comment): ReadonlyArray<Written> =>
  replies.filter(({ replyTo, status }) => replyTo === key && status !== "removed")

/** What the next verdict carries: new threads, the person's replies, and threads that were reopened without one. */
export const draftsOf = ({ threads, replies }: Discussion): ReadonlyArray<Written> => {
  const newReplies = replies.filter(({ status }) => status === "draft")
  const isNews = ({ key, status, reopened }: Thread): boolean =>
    status === "draft" || (reopened === true && !newReplies.some(({ replyTo }) => replyTo === key))
  return [...threads.filter(isNews), ...newReplies]
}

/** Whether sending it would tell the agent anything. */
export const saysSomething = ({ kind, body, choices, images, anchor, pullThread }: Comment): boolean =>
  kind === "delete" ||
  choices !== undefined ||
  pullThread?.quoted !== undefined ||
  Boolean(images?.length) ||
  (kind === "replace" ? body !== anchor?.quote : body.trim() !== "")

/** How many comments the person has not sent, with those that are half typed. */
export const unsentCount = (discussion: Discussion): number => {
  const begun = discussion.unfinished.filter(saysSomething)
  return new Set([...draftsOf(discussion), ...begun].map(({ key }) => key)).size
}

export const blockingIn = ({ threads, replies }: Discussion): ReadonlyArray<Thread> => {
  const blocking = new Set(blockingAmong([...threads, ...replies]))
  return threads.filter((thread) => blocking.has(thread))
}

/** A thread that is only reopened keeps the round in which it was first sent. */
export const withSent = <D extends Discussion>(
  discussion: D,
  keys: ReadonlyArray<string>,
  sentIn: Written["sentIn"] & object
): D => {
  const reopened = discussion.threads.filter((thread) => thread.reopened).map(({ key }) => key)
  const fresh = keys.filter((key) => !reopened.includes(key))
  return withChange(withChange(discussion, fresh, { status: "sent", sentIn }), reopened, { reopened: false })
}

export const withUnfinished = <D extends Discussion>(discussion: D, comment: Comment): D => ({
  ...discussion,
  unfinished: upsert(discussion.unfinished, comment, ({ key }) => key === comment.key)
})

export const withoutUnfinished = <D extends Discussion>(discussion: D, key: string): D => ({
  ...discussion,
  unfinished: discussion.unfinished.filter((comment) => comment.key !== key)
})

export const withWritten = <D extends Discussion>(discussion: D, written: Written): D => {
  const isSame = ({ key }: Comment): boolean => key === written.key
  if (written.replyTo !== undefined) return { ...discussion, replies: upsert(discussion.replies, written, isSame) }
  const { threads } = discussion
  const found = threads.findIndex(isSame)
  const at = found < 0 ? threads.length : found
  return { ...discussion, threads: threads.toSpliced(at, 1, { ...written, n: at + 1, resolved: false }) }
}

export const withChange = <D extends Discussion>(
  discussion: D,
  keys: ReadonlyArray<string>,
  change: Partial<Pick<Thread, "status" | "sentIn" | "resolved" | "reopened" | "unread">>
): D => {
  const wanted = new Set(keys)
  const changed = <A extends Written>(item: A): A => (wanted.has(item.key) ? { ...item, ...change } : item)
  return { ...discussion, threads: discussion.threads.map(changed), replies: discussion.replies.map(changed) }
}

/** The agent's replies that the person has not read, and such threads as it started itself. */
export const unreadIn = ({ threads, replies }: Pick<Discussion, "threads" | "replies">): ReadonlyArray<Written> =>
  [...threads, ...replies].filter(({ unread }) => unread)

export const unreadCount = (discussion: Pick<Discussion, "threads" | "replies">): number => unreadIn(discussion).length

export const withRead = <D extends Discussion>(discussion: D, keys: ReadonlyArray<string>): D =>
  keys.length === 0 ? discussion : withChange(discussion, keys, { unread: false })

/** Whoever replies in a thread or resolves it has read it. */
export const withThreadRead = <D extends Discussion>(discussion: D, thread: string | undefined): D =>
  thread === undefined
    ? discussion
    : withRead(
        discussion,
        unreadIn(discussion).flatMap(({ key, replyTo = key }) => (replyTo === thread ? key : []))
      )

/** Removing the reply that reopened a thread leaves the thread resolved again. */
export const withRemoved = <D extends Discussion>(discussion: D, key: string): D => {
  const without = withoutUnfinished(withChange(discussion, [key], { status: "removed" }), key)
  const thread = threadWith(without, writtenWith(without, key)?.replyTo ?? "")
  const isOver = thread?.reopened === "byReply" && !repliesTo(without, thread).some(({ status }) => status === "draft")
  return isOver ? withChange(without, [thread.key], { resolved: true, reopened: false }) : without
}

export const atPath = <A extends Comment>(comment: A, path: string): A =>
  comment.anchor && comment.anchor.path !== path ? { ...comment, anchor: { ...comment.anchor, path } } : comment

export const withPathRenamed = <D extends Discussion>(discussion: D, from: string, to: string): D => {
  const moved = <A extends Comment>(comment: A): A => (comment.anchor?.path === from ? atPath(comment, to) : comment)
  return { ...discussion, threads: discussion.threads.map(moved), unfinished: discussion.unfinished.map(moved) }
}

/** Whether it was made in the code view. */
export const isInProject = (anchor: Anchor | undefined): boolean => anchor?.type === "text" && anchor.inProject === true
