import type { Comment, TextAnchor } from "../../domain/comment.ts"
import { saysSomething } from "../../domain/edits.ts"
import { type Note, newKey, notes } from "../state/notes.ts"
import { enqueue } from "../state/outbox.ts"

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

/** A choice that was sent stands until it is changed. A note that was sent is not said again. */
export const presentAnswer = (question: TextAnchor): Answer => {
  const { draft, sent } = answersTo(question)
  return draft ?? { body: "", choices: sent?.choices?.length ? sent.choices : undefined }
}

export const changeAnswer = (question: TextAnchor, change: Partial<Answer>): void => {
  const { draft, sent } = answersTo(question)
  const { body, images, choices = [] } = { ...presentAnswer(question), ...change }
  const sentChoices = sent?.choices ?? []
  const said: Comment = { key: draft?.key ?? newKey(), kind: "answer", anchor: question, body, images }
  const comment = choices.length + sentChoices.length > 0 ? { ...said, choices } : said
  const isNews = saysSomething(said) || choices.join("\n") !== sentChoices.join("\n")
  if (isNews) enqueue({ type: "saved", comment }, { isTyping: "body" in change })
  else if (draft) enqueue({ type: "removed", key: draft.key })
}
