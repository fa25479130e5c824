import * as HttpRouter from "@effect/platform/HttpRouter"
import * as Effect from "effect/Effect"
import { Question } from "../../domain/ask/question.ts"
import * as Schema from "../../domain/Schema.ts"
import { AskAnswers } from "../../services/ask/AskAnswers.ts"
import { questionId, SideQuestions } from "../../services/ask/SideQuestions.ts"
import { pageCall } from "./linkRoute.ts"

const key = Question.fields.key

/** What the Ask panel calls. `AskCalls` in the domain gives the page the same list as types. */
export const askCalls = HttpRouter.concatAll(
  pageCall("answerers", Schema.Struct({}), (review) =>
    Effect.flatMap(SideQuestions, (actions) => actions.answerers(review))
  ),
  pageCall("ask", Question, (review, question) =>
    Effect.flatMap(SideQuestions, (actions) => actions.ask(review, question))
  ),
  pageCall("answer", Schema.Struct({ key, state: Schema.String, length: Schema.Number }), (review, known) =>
    Effect.flatMap(AskAnswers, (answers) => answers.read(questionId(review, known.key), known))
  ),
  pageCall("cancel", Schema.Struct({ key }), (review, asked) =>
    Effect.flatMap(AskAnswers, (answers) => answers.cancel(questionId(review, asked.key)))
  )
)
