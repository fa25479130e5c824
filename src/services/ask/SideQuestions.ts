import * as Effect from "effect/Effect"
import { askPrompt } from "../../domain/ask/prompt.ts"
import { type Answerer, answerersKind, type Question, SESSION } from "../../domain/ask/question.ts"
import { NoAnswerer, SecretSelected } from "../../domain/errors/ask.ts"
import type { Anchor } from "../../domain/review/comment.ts"
import type { Review } from "../../domain/review/review.ts"
import { isInProject } from "../../domain/review/threads.ts"
import { holdsPrivateKey } from "../../domain/targets/secrets.ts"
import { AnchorLocator } from "../review/AnchorLocator.ts"
import { Sources } from "../sources/Sources.ts"
import { ContentStore } from "../store/ContentStore.ts"
import { AgentClis, type InstalledCli } from "./AgentClis.ts"
import { AskAnswers } from "./AskAnswers.ts"

/** A page reaches only the answers of its own review. */
export const questionId = (review: Review, key: string): string => `${review.id}/${key}`

/** Puts the person's question to whoever may answer it. */
export class SideQuestions extends Effect.Service<SideQuestions>()("SideQuestions", {
  effect: Effect.gen(function* () {
    const answers = yield* AskAnswers
    const clis = yield* AgentClis
    const locator = yield* AnchorLocator
    const contents = yield* ContentStore
    const sources = yield* Sources

    const offeredClis = (review: Review) =>
      answerersKind(review.request) === "cli" ? clis.installed(review.id) : Effect.succeed([])

    const answerers = (review: Review): Effect.Effect<ReadonlyArray<Answerer>> =>
      answerersKind(review.request) === "session"
        ? Effect.succeed([{ id: SESSION, name: "this session" }])
        : Effect.map(offeredClis(review), (found) => found.map(({ program, name }) => ({ id: program, name })))

    /** A selection may have been made in any revision. */
    const isInSecret = Effect.fn("SideQuestions.isInSecret")(function* (review: Review, anchor: Anchor) {
      if (anchor.type === "text" && holdsPrivateKey(yield* contents.text(review.id, anchor.hash))) return true
      return yield* sources.of(review).isSecret(review, anchor.path)
    })

    const answerWith = (review: Review, cli: InstalledCli, question: string, prompt: string) =>
      clis
        .run(review.id, cli, prompt, (text) => Effect.runSync(answers.add({ question, text })))
        .pipe(
          Effect.flatMap((error) => answers.add({ question, end: true, error })),
          Effect.raceFirst(answers.untilOver(question)),
          Effect.interruptible,
          Effect.forkDaemon
        )

    const ask = Effect.fn("SideQuestions.ask")(function* (
      review: Review,
      { key, answerer, text, anchor, path, earlier }: Question
    ) {
      const cli = (yield* offeredClis(review)).find(({ program }) => program === answerer)
      const isForSession = answerer === SESSION && answerersKind(review.request) === "session"
      if (!cli && !isForSession) return yield* new NoAnswerer({ answerer })
      if (anchor && (yield* isInSecret(review, anchor))) return yield* new SecretSelected({ path: anchor.path })

      const [selection] = yield* locator.placeWithLandmarks(review, [{ key, kind: "comment", body: text, anchor }])
      const around = isInProject(anchor) ? undefined : selection?.place?.start
      const reading = yield* sources.of(review).reading(review, anchor?.path ?? path, around)
      const prompt = askPrompt({
        subject: review.subject,
        reading,
        selection: selection ?? {},
        earlier,
        question: text
      })
      const id = questionId(review, key)
      const isNew = yield* answers.begin(
        { id, review: review.id, prompt },
        cli ? undefined : review.request.conversation
      )
      if (isNew && cli) yield* answerWith(review, cli, id, prompt)
    }, Effect.uninterruptible)

    return { answerers, ask }
  })
}) {}
