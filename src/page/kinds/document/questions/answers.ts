import type { Comment, TextAnchor } from "../../../../domain/review/comment.ts"
import { saysSomething } from "../../../../domain/review/threads.ts"
import { type Note, newKey, notes } from "../../../state/notes.ts"
import { enqueue } from "../../../state/outbox.ts"
import type { Choice } from "./choices.ts"

export interface Question {
  readonly anchor: TextAnchor
  readonly choices: ReadonlyArray<Choice>
}

type Answer = Pick<Comment, "body" | "choices" | "images">

/** An answer is a comment on the question's words. Gives the one that is being written, and the last that was sent. */
export const answersTo = (question: TextAnchor): Record<"draft" | "sent", Note | undefined> => {
  const answers = notes.value
    .filter(
      ({ kind, span, anchor }) =>
        kind === "answer" &&
        anchor?.path === question.path &&
        span &&
        span.start < question.end &&
        question.start < span.end
    )
    .sort((a, b) => (a.n ?? Number.MAX_SAFE_INTEGER) - (b.n ?? Number.MAX_SAFE_INTEGER))
  return {
    draft: answers.findLast(({ status }) => status !== "sent"),
    sent: answers.findLast(({ status }) => status === "sent")
  }
}

/** A choice that was sent stands until it is changed, or the question no longer offers it. */
const standingChoices = ({ anchor, choices }: Question): ReadonlyArray<string> =>
  choices.map(({ label }) => label).filter((label) => answersTo(anchor).sent?.choices?.includes(label))

/** A note that was sent is not said again. */
export const presentAnswer = (question: Question): Answer =>
  answersTo(question.anchor).draft ?? { body: "", choices: standingChoices(question) }

export const changeAnswer = (question: Question, change: Partial<Answer>): void => {
  const { anchor } = question
  const { draft } = answersTo(anchor)
  const { body, images, choices = [] } = { ...presentAnswer(question), ...change }
  const standing = standingChoices(question)
  const said: Comment = { key: draft?.key ?? newKey(), kind: "answer", anchor, body, images, boxes: draft?.boxes }
  const comment = choices.length + standing.length > 0 ? { ...said, choices } : said
  const isNews = saysSomething(said) || choices.join("\n") !== standing.join("\n")
  if (isNews) enqueue({ type: "saved", comment }, { isTyping: "body" in change })
  else if (draft) enqueue({ type: "removed", key: draft.key })
}
