import * as Either from "effect/Either"
import { NamedRun, Side } from "../diff/model.ts"
import { LineNotFound, QuoteNotPlaced } from "../errors/thread.ts"
import { Box } from "../pictures/box.ts"
import { boxLabel } from "../pictures/geometry.ts"
import { attachedBoxes, boxedAt } from "../review/boxes.ts"
import { Comment } from "../review/comment.ts"
import { KIND_NAMES } from "../review/commentKinds.ts"
import { madeOn } from "../review/madeOn.ts"
import { PullThreadLink } from "../review/posts.ts"
import { type Discussion, repliesTo, type Thread } from "../review/threads.ts"
import { weightOf } from "../review/weights.ts"
import * as Schema from "../Schema.ts"
import { lineAt, lineStarts, linesLabel, occurrences, type Span, withLineFeeds } from "../text/lines.ts"
import { standingOf } from "../text/place.ts"
import { fenced, joined, oneLine } from "../text/text.ts"
import { copyLine, type ImagePath } from "./boxes.ts"
import { chosenLines, type Placed, pullThreadText, written } from "./feedback.ts"

const Author = Schema.Literal("person", "agent")

/** What the person pasted. `copy` is the file that has a box drawn in. */
const Images = Schema.optional(
  Schema.Array(
    Schema.Struct({
      path: Schema.String,
      boxes: Schema.optional(Schema.Array(Schema.Struct({ box: Box, copy: Schema.String })))
    })
  )
)

/** A thread as `comments --json` prints it. This is public. */
export const AgentThread = Schema.Struct({
  n: Schema.Number,
  author: Author,
  kind: Comment.fields.kind,
  weight: Comment.fields.weight,
  state: Schema.Literal("open", "resolved"),
  anchor: Schema.Literal("exact", "edited", "outdated", "none"),
  reason: Schema.optional(Schema.Literal("earlier", "uncompared")),
  path: Schema.optional(Schema.String),
  side: Schema.optional(Side),
  startLine: Schema.optional(Schema.Number),
  endLine: Schema.optional(Schema.Number),
  quote: Schema.optional(Schema.String),
  box: Schema.optional(Box),
  copy: Schema.optional(Schema.String),
  madeOn: Schema.optional(NamedRun),
  choices: Comment.fields.choices,
  /** A thread of the pull request that the person has forwarded. */
  quoted: PullThreadLink.fields.quoted,
  body: Schema.String,
  images: Images,
  replies: Schema.Array(
    Schema.Struct({ author: Author, weight: Comment.fields.weight, body: Schema.String, images: Images })
  )
})
export type AgentThread = typeof AgentThread.Type

const imagesOf = (comment: Comment, imagePath: ImagePath): AgentThread["images"] =>
  comment.images?.length
    ? comment.images.map((name) => {
        const boxes = attachedBoxes(comment).flatMap(({ picture, box, copy }) =>
          picture === name ? { box, copy: imagePath(copy) } : []
        )
        return { path: imagePath(name), boxes: boxes.length > 0 ? boxes : undefined }
      })
    : undefined

export const agentThread = (discussion: Discussion, thread: Placed<Thread>, imagePath: ImagePath): AgentThread => {
  const { n, author, kind, resolved, anchor, place, body } = thread
  const boxed = boxedAt(anchor)
  const run = anchor && madeOn(anchor)
  const present = place?.state === "outdated" ? undefined : place
  const replies = repliesTo(discussion, thread).filter(({ status }) => status === "sent")
  return {
    n,
    author,
    kind,
    weight: weightOf(thread, replies),
    state: resolved ? "resolved" : "open",
    anchor: thread.isBoxOutdated ? "outdated" : (place?.state ?? (boxed ? "exact" : "none")),
    reason: place?.reason,
    path: anchor?.path,
    side: anchor?.type === "text" ? anchor.side : boxed?.side,
    startLine: present?.startLine,
    endLine: present?.endLine,
    quote: place?.quote ?? anchor?.quote,
    box: boxed?.box,
    copy: boxed && imagePath(boxed.copy),
    madeOn: run && { first: run.first, last: run.last, name: run.name },
    choices: thread.choices,
    quoted: thread.pullThread?.quoted,
    body,
    images: imagesOf(thread, imagePath),
    replies: replies.map((reply) => ({
      author: reply.author,
      weight: reply.weight,
      body: reply.body,
      images: imagesOf(reply, imagePath)
    }))
  }
}

const said = ({ author, weight, body, images = [] }: AgentThread["replies"][number]): string =>
  joined("\n\n", [
    body !== "" && `The ${author} wrote${weight ? ` (${weight})` : ""}:\n\n${written(body)}`,
    ...images.map(({ path, boxes = [] }) =>
      joined("\n", [
        `Image: ${oneLine(path)}`,
        ...boxes.flatMap(({ box, copy }) => [`Box of ${boxLabel(box)}.`, copyLine(copy)])
      ])
    )
  ])

export const agentThreadText = (thread: AgentThread): string => {
  const { n, kind, state, anchor, reason, path, side, startLine, endLine, quote, replies } = thread
  const lines = startLine !== undefined && linesLabel(startLine, endLine ?? startLine)
  // The new side is the file as it is now, which a replaced text or picture is not.
  const isEarlier = reason === "earlier" || (thread.box && side === "new" && anchor === "outdated")
  const facts = joined(", ", [
    state,
    thread.weight,
    side && !isEarlier && `${side} side`,
    lines,
    thread.box && `box of ${boxLabel(thread.box)}`,
    standingOf({ state: anchor, reason })
  ])
  return joined("\n\n", [
    `## ${n}. ${KIND_NAMES[kind]} (${facts})`,
    joined("\n", [
      path && `File: ${oneLine(path)}`,
      thread.madeOn && `Made on ${oneLine(thread.madeOn.name)}.`,
      thread.copy && copyLine(thread.copy)
    ]),
    quote && fenced(quote),
    thread.quoted && pullThreadText(thread),
    chosenLines(thread.choices),
    ...[{ author: thread.author, body: thread.body, images: thread.images }, ...replies].map(said)
  ])
}

const MOST_NAMED = 12

const wholeLine = (path: string, text: string, line: number): Either.Either<Span, LineNotFound> => {
  const lines = text.replace(/\n$/, "").split("\n")
  const start = lineStarts(text)[line - 1] ?? 0
  const found = lines[line - 1] ?? ""
  return found.trim() === ""
    ? Either.left(new LineNotFound({ path, line, lines: lines.length }))
    : Either.right({ start, end: start + found.length })
}

/** The one range that a line, a quote or both name. */
export const rangeNamed = (
  path: string,
  text: string,
  line: number | undefined,
  quote: string | undefined
): Either.Either<Span, LineNotFound | QuoteNotPlaced> => {
  if (quote === undefined) return wholeLine(path, text, line ?? 1)
  const wanted = withLineFeeds(quote)
  const starts = lineStarts(text)
  const everywhere = occurrences(text, wanted).map((start) => ({ start, line: lineAt(starts, start) }))
  const hits = everywhere.filter((hit) => line === undefined || hit.line === line)
  const [only] = hits
  if (only && hits.length === 1) return Either.right({ start: only.start, end: only.start + wanted.length })
  const found = (only ? hits : everywhere).slice(0, MOST_NAMED).map((hit) => hit.line)
  return Either.left(new QuoteNotPlaced({ path, quote, line, found }))
}
