import { shortId } from "../diff/commits.ts"
import { isMessagePath } from "../diff/messages.ts"
import type { StoredFile } from "../diff/snapshot.ts"
import type { Placed } from "../feedback/feedback.ts"
import { type Conversation, whereOf } from "../forge/conversation.ts"
import { linesOfRange, rangeInHunks } from "../forge/placement.ts"
import { MOST_CHARACTERS, type Offer } from "../forge/preview.ts"
import type { Pull } from "../forge/pull.ts"
import { versionOf } from "../protocol/edits.ts"
import { boxedAt, boxesIn } from "../review/boxes.ts"
import { madeOn } from "../review/madeOn.ts"
import { THREAD_MENTION } from "../review/mentions.ts"
import type { Review } from "../review/review.ts"
import { isInProject, type Thread } from "../review/threads.ts"
import { LINK_SECRET } from "../text/ids.ts"
import type { Place } from "../text/place.ts"
import { capitalised, fenced, joined, numeral } from "../text/text.ts"
import { asPlainPost, codeSpan, suggestion } from "./postText.ts"

/** One of the review's threads, with what the reviewed diff has of its file. */
export interface Candidate {
  readonly thread: Placed<Thread>
  readonly file: StoredFile | undefined
  /** The text of its side, if its place is in that. */
  readonly text: string | undefined
  readonly isSecret: boolean
}

export interface Setting {
  readonly review: Review
  readonly pull: Pull
  readonly commit: string
  readonly files: ReadonlyArray<Pick<StoredFile, "path">>
  readonly conversation: Conversation
  /** What must never be posted, and folders that are this machine's own. */
  readonly secrets: ReadonlyArray<string>
  readonly folders: ReadonlyArray<string>
}

const MOST_QUOTED = 2000
const MOST_SUGGESTED_LINES = 100
const TOKEN = /\b(gh[pousr]_|github_pat_|glpat-)[\w-]{20,}/

const linesAt = ({ anchor }: Thread, { startLine, endLine }: Place) => ({
  side: (anchor?.type === "text" && anchor.side) || "new",
  first: startLine,
  last: endLine
})

const targetOf = ({ thread, file, text }: Candidate, { review, commit, conversation }: Setting): Offer["target"] => {
  const { key, anchor, place, pullThread } = thread
  const tried = review.posts?.[key]
  const body = { type: "body" } as const
  if (tried?.outcome === "unplaced" && tried.commit === commit) return body
  if (pullThread) {
    const to = conversation.threads.find(({ id }) => id === pullThread.id)?.replyTarget
    return to ? { type: "reply", to } : body
  }
  if (!file || !conversation.takesLines) return body
  const names = { path: file.path, oldPath: file.oldPath ?? file.path }
  if (anchor?.type === "file") return { type: "file", ...names }
  if (!place || text === undefined) return body
  const { side, first, last } = linesAt(thread, place)
  const range = rangeInHunks(file.patch, side, first, last)
  return range ? { type: "lines", ...names, range } : body
}

/** Words on text that has changed since are about what the person saw, and not about what stands there now. */
const quoteOf = ({ thread: { anchor, place }, isSecret }: Candidate): string | undefined => {
  const isEdited = place?.state === "edited"
  const quote = isSecret ? undefined : (isEdited ? anchor : place)?.quote?.replace(/\n$/, "")
  if (!quote) return undefined
  const shown = fenced(quote.length > MOST_QUOTED ? `${[...quote].slice(0, MOST_QUOTED).join("")}…` : quote)
  return isEdited ? `Written on this earlier text:\n\n${shown}` : shown
}

const inWords = ({ kind, body }: Thread): string =>
  kind === "replace" && body !== ""
    ? `Replace it with:\n\n${fenced(body)}`
    : joined("\n\n", [(kind === "delete" || kind === "replace") && "Delete this.", body.trim()])

/** A comment at its lines. It quotes the selection only where the lines do not say what that was. */
const atLines = (candidate: Candidate, place: Place, { program }: Pull): string => {
  const { thread, text = "" } = candidate
  const { side, first, last } = linesAt(thread, place)
  const before = text.slice(0, place.start).split("\n").at(-1) ?? ""
  const after = place.quote.endsWith("\n") ? "" : (/^.*\n?/.exec(text.slice(place.end))?.[0] ?? "")
  const isEdit = thread.kind === "replace" || thread.kind === "delete"
  if (!isEdit || side === "old" || place.state !== "exact" || last - first > MOST_SUGGESTED_LINES) {
    const isPlain = place.state === "exact" && `${before}${after}`.trim() === "" && (side === "new" || first === last)
    return joined("\n\n", [!isPlain && quoteOf(candidate), inWords(thread)])
  }
  const info = program === "gh" ? "suggestion" : `suggestion:-${last - first}+0`
  return thread.kind === "replace"
    ? suggestion(info, before, thread.body, after)
    : joined("\n\n", [suggestion(info, before, "", after), thread.body.trim()])
}

/** The commits whose lines these are, if the reviewed diff does not have them. A forge makes links of bare ids. */
const commitsOf = ({ anchor, place }: Placed<Thread>): string => {
  const run = anchor?.type === "text" && anchor.hash === place?.hash ? madeOn(anchor) : undefined
  if (!run) return "in an earlier commit"
  const [first, last] = [run.first, run.last].map(shortId)
  return first === last ? `in commit ${first}` : `in the commits from ${first} to ${last}`
}

/** A forge does not number the lines of a message. */
const locationOf = ({ thread, text }: Candidate): string | undefined => {
  const { anchor, place } = thread
  if (!anchor || isInProject(anchor)) return undefined
  if (isMessagePath(anchor.path)) return anchor.path
  return joined(", ", [
    whereOf(codeSpan(anchor.path), place && linesAt(thread, place)),
    place && text === undefined && commitsOf(thread)
  ])
}

/** A comment in the review's body, under its location. */
const inBody = (candidate: Candidate): string => {
  const { pullThread } = candidate.thread
  const location = joined(", ", [pullThread && `In reply to ${codeSpan(pullThread.author)}`, locationOf(candidate)])
  return joined("\n\n", [location && `${location}:`, quoteOf(candidate), inWords(candidate.thread)])
}

const whereTo = ({ pullThread }: Thread, target: Offer["target"]): string => {
  if (target.type === "reply") return `In reply to ${pullThread?.author}`
  if (target.type === "body") return "In the review's body"
  return whereOf(target.path, target.type === "lines" ? linesOfRange(target.range) : undefined)
}

const barOf = (thread: Thread, text: string, { review, secrets }: Setting): string | undefined => {
  if (review.posts?.[thread.key]?.outcome === "done") return "It was edited after it was posted. Edit it there too."
  if (thread.pullThread?.quoted) return "It forwards a thread to the agent."
  if (review.unfinished.some(({ key }) => key === thread.key)) return "Its box is open. Save it first."
  if (TOKEN.test(thread.body) || text.search(LINK_SECRET) >= 0 || secrets.some((secret) => text.includes(secret)))
    return "It holds a login or a review's secret link. Take that out first."
  return text.length > MOST_CHARACTERS ? `It is longer than ${numeral(MOST_CHARACTERS)} characters.` : undefined
}

const doubtOf = (thread: Placed<Thread>, { review, folders }: Setting): string | undefined => {
  const { author, body, resolved, sentIn, place, pullThread } = thread
  if (folders.some((folder) => body.includes(folder))) return "It names a folder of this machine."
  if (author === "agent") return "The agent wrote it."
  if (resolved) return "It is resolved."
  if (place && place.state !== "exact" && !place.reason && !pullThread) return "A later commit has changed its text."
  return sentIn && sentIn.round < review.request.round ? "It is from an earlier round." : undefined
}

/** A comment as it would be posted. Nothing if it is on the forge already, or only forwards what is. */
export const offerOf = (candidate: Candidate, setting: Setting): Offer | undefined => {
  const { thread } = candidate
  const { key, n, place, author, images, weight } = thread
  const tried = setting.review.posts?.[key]
  if (tried?.outcome === "done" && tried.version === versionOf(thread)) return undefined
  const hasWords = inWords(thread) !== ""
  if (thread.pullThread?.quoted && !hasWords) return undefined
  const target = targetOf(candidate, setting)
  const words =
    target.type === "body"
      ? inBody(candidate)
      : target.type === "lines" && place
        ? atLines(candidate, place, setting.pull)
        : inWords(thread)
  const labels = joined(", ", [weight, author === "agent" && "written by a coding agent"])
  const paths = setting.files.map(({ path }) => path)
  const text = asPlainPost(joined("\n\n", [labels && `**${capitalised(labels)}**`, words]), paths)
  const bar = barOf(thread, text, setting) ?? (hasWords ? undefined : "It has no words.")
  const doubt = doubtOf(thread, setting)
  return {
    key,
    n,
    version: versionOf(thread),
    target,
    where: whereTo(thread, target),
    text: bar ? "" : text,
    choice: bar ? "barred" : doubt ? "off" : "on",
    remark: joined(" ", [
      bar ?? doubt,
      (Boolean(images?.length) || boxesIn(thread).length > 0) && "Images and boxes are not posted.",
      !bar &&
        THREAD_MENTION.test(thread.body) &&
        "A number after # names an issue there, and not a thread of this review.",
      boxedAt(thread.anchor) && "Its box is not posted."
    ])
  }
}
