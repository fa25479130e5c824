import { boxText, imagesText } from "../feedback/boxes.ts"
import { chosenLines, type Placed, targetLine, whereabouts } from "../feedback/feedback.ts"
import { fixAsDiff } from "../feedback/fixes.ts"
import { sighting } from "../feedback/sighting.ts"
import { attachedBoxes, boxedAt } from "../review/boxes.ts"
import { KIND_NAMES } from "../review/commentKinds.ts"
import { type Fix, untoldFixes } from "../review/fixes.ts"
import { originOf } from "../review/origin.ts"
import { type Review, requestsOf, type StoredVerdict } from "../review/review.ts"
import { kindOf } from "../review/subjectKinds.ts"
import { repliesTo, type Thread, unsentCount, type Written } from "../review/threads.ts"
import { WEIGHT_NAMES, weightOf } from "../review/weights.ts"
import { LINK_SECRET } from "../text/ids.ts"
import { linesLabel } from "../text/lines.ts"
import { joined, oneLine, plural } from "../text/text.ts"
import type { Block } from "./blocks.ts"

const heading = (level: 1 | 2 | 3, text: string): Block => ({ type: "heading", level, text })

const block = (type: Exclude<Block["type"], "heading">, text: string | false | undefined): ReadonlyArray<Block> =>
  text ? [{ type, text }] : []

const facts = (...lines: ReadonlyArray<string | false | undefined>) => block("facts", joined("\n", lines))

// A path into the data directory means nothing to whoever is handed the export.
const asAttached = (): string => "attached"

const saidBlocks = (review: Review, said: Written): ReadonlyArray<Block> => {
  const { author, kind, body, choices, images = [], pullThread, sentIn, weight } = said
  const name = author === "person" ? "Reviewer" : oneLine(originOf(review).agent ?? "Agent")
  return [
    ...(pullThread?.quoted ?? []).flatMap(({ author, body }) => [
      ...block("speaker", `${oneLine(author)}, quoted from the pull request`),
      ...block("words", body.trim())
    ]),
    ...block(
      "speaker",
      joined(", ", [name, sentIn && `round ${sentIn.round}`]) + (weight ? `: ${WEIGHT_NAMES[weight]}` : "")
    ),
    ...facts(kind === "replace" && "Replace it with:", kind === "delete" && "Delete this text.", chosenLines(choices)),
    ...(kind === "replace" ? block("code", body) : block("words", body.trim())),
    ...facts(imagesText(said, asAttached)),
    ...[...images, ...attachedBoxes(said).map(({ copy }) => copy)].flatMap((image) => block("picture", image))
  ]
}

const NOT_QUOTED = "The file may hold secrets, so it is not quoted."

const threadBlocks = (review: Review, thread: Placed<Thread>, secrets: ReadonlySet<string>): ReadonlyArray<Block> => {
  const { n, kind, resolved, anchor, place } = thread
  const boxed = boxedAt(anchor)
  const replies = repliesTo(review, thread).filter(({ status }) => status === "sent")
  const weight = weightOf(thread, replies)
  const isSecret = anchor !== undefined && secrets.has(anchor.path)
  return [
    heading(3, `${n}. ${KIND_NAMES[kind]} (${joined(", ", [resolved ? "resolved" : "open", weight])})`),
    ...facts(
      anchor && joined(", ", [oneLine(anchor.path), place && linesLabel(place.startLine, place.endLine)]),
      anchor && sighting(anchor, place, true),
      place && whereabouts(place, anchor?.type === "text" ? anchor.side : undefined),
      boxed && boxText(boxed, asAttached, thread.isBoxOutdated),
      isSecret && NOT_QUOTED
    ),
    ...block("code", !isSecret && place?.quote),
    ...block("picture", boxed?.copy),
    ...[thread, ...replies].flatMap((said) => (said.status === "sent" ? saidBlocks(review, said) : []))
  ]
}

const fixBlocks = (fix: Fix, secrets: ReadonlySet<string>): ReadonlyArray<Block> => {
  const { comment, splice, line } = fix
  const isSecret = secrets.has(splice.path)
  return [
    heading(3, "Edited by the reviewer"),
    ...facts(`${oneLine(splice.path)}, line ${line}`, isSecret && NOT_QUOTED),
    ...block("code", !isSecret && fixAsDiff(fix)),
    ...block("words", comment.kind === "delete" && comment.body.trim())
  ]
}

const verdictWords = ({ decision, by, comments, leavesOut }: StoredVerdict): string => {
  if (by === "terminal") return "answered in the terminal"
  if (decision === "dismissed") return "closed without a decision"
  if (decision === "annotated")
    return comments.length > 0 ? `sent ${plural(comments.length, "comment")}` : "done, with no comments"
  return joined(" ", [
    "approved",
    comments.length > 0 && `with ${plural(comments.length, "note")}`,
    leavesOut !== undefined && `(only in part: changes in ${plural(leavesOut, "file")} were not approved)`
  ])
}

/** How a round ended: the person's own edits, which count even if the agent was not told yet, and the verdicts. */
const endingBlocks = (review: Review, round: number, secrets: ReadonlySet<string>): ReadonlyArray<Block> => {
  const requests = requestsOf(review).flatMap((request) => (request.round === round ? request.id : []))
  const verdicts = review.verdicts.filter(({ request, by }) => requests.includes(request) && by !== "newer-request")
  const told = review.fixes.filter(({ n }) => verdicts.some(({ fixes }) => fixes?.includes(n)))
  const fixes = round === review.request.round ? [...told, ...untoldFixes(review)] : told
  const endings =
    verdicts.length > 0 ? verdicts.map((verdict) => `Verdict: ${verdictWords(verdict)}`) : ["No verdict yet"]
  return [...fixes.flatMap((fix) => fixBlocks(fix, secrets)), ...endings.map((text) => heading(3, text))]
}

/**
 * A whole review: round by round, the threads that began in it with all their replies, and then its verdicts.
 * `threads` are those that were sent, and `secrets` the paths whose text must not be handed on.
 */
export const reviewBlocks = (
  review: Review,
  threads: ReadonlyArray<Placed<Thread>>,
  secrets: ReadonlySet<string>
): ReadonlyArray<Block> => {
  const { id, subject, request, createdAt, secret } = review
  const { project, branch, agent } = originOf(review)
  const drafts = unsentCount(review)
  const about = [
    targetLine(subject),
    ...(kindOf(subject).details?.(review) ?? []),
    project && `Project: ${joined(", on ", [project, branch])}`,
    agent && `Agent: ${agent}`,
    `Review ${id}, opened on ${new Date(createdAt).toISOString().slice(0, 10)}: ${plural(request.round, "round")}, ${plural(threads.length, "thread")}.`,
    drafts > 0 && `Left out: ${plural(drafts, "draft")} that the reviewer has not sent.`
  ]
  const rounds = Array.from({ length: request.round }, (_, index) => index + 1).flatMap((round) => [
    heading(2, `Round ${round}`),
    ...threads.flatMap((thread) => (thread.sentIn?.round === round ? threadBlocks(review, thread, secrets) : [])),
    ...endingBlocks(review, round, secrets)
  ])
  // People and agents paste links into what they write.
  return [
    heading(1, `Review of ${oneLine(subject.title)}`),
    ...facts(...about.map((line) => line && oneLine(line))),
    ...rounds
  ].map((part) => ({ ...part, text: part.text.replace(LINK_SECRET, "…").replaceAll(secret, "…") }))
}
