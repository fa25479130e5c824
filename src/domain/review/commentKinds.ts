import type { Comment } from "./comment.ts"

/** What each kind of comment is called, in the page and in the feedback. */
export const KIND_NAMES: Record<Comment["kind"], string> = {
  comment: "Comment",
  delete: "Delete",
  replace: "Replace",
  label: "Label",
  general: "General comment",
  reply: "Reply",
  answer: "Answer"
}
