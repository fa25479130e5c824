/** How an agent is taught to put questions into a document. */
export const QUESTION_SYNTAX =
  "To ask the user something inside a Markdown document or plan, write a line `:::question`, the question, optionally a list of choices, and a line `:::`. `:::question-multi` allows several choices. The answers come back with the feedback."
