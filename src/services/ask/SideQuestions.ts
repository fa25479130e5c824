import * as Effect from "effect/Effect"
import { askPrompt, type Reading } from "../../domain/ask/prompt.ts"
import { type Answerer, answerersKind, type Question, SESSION } from "../../domain/ask/question.ts"
import { isSecret } from "../../domain/diff/secretFiles.ts"
import { NoAnswerer, SecretSelected } from "../../domain/errors/ask.ts"
import type { Pointed } from "../../domain/feedback/feedback.ts"
import type { Anchor } from "../../domain/review/comment.ts"
import { snapshotsOf } from "../../domain/review/history.ts"
import { documentAt, type Review } from "../../domain/review/review.ts"
import { hasSecretName, holdsPrivateKey } from "../../domain/targets/secrets.ts"
import { AnchorLocator } from "../review/AnchorLocator.ts"
import { DiffStore } from "../store/DiffStore.ts"
import { AgentClis, type InstalledCli } from "./AgentClis.ts"
import { AskAnswers } from "./AskAnswers.ts"

const WITHHELD = "(Left out, since this file may hold secrets.)\n"

/** A page reaches only the answers of its own review. */
export const questionId = (review: Review, key: string): string => `${review.id}/${key}`

/** Puts the person's question to whoever may answer it. */
export class SideQuestions extends Effect.Service<SideQuestions>()("SideQuestions", {
  effect: Effect.gen(function* () {
    const answers = yield* AskAnswers
    const clis = yield* AgentClis
    const locator = yield* AnchorLocator
    const diffs = yield* DiffStore

    const offeredClis = (review: Review) =>
      answerersKind(review.request) === "cli" ? clis.installed(review.id) : Effect.succeed([])

    const answerers = (review: Review): Effect.Effect<ReadonlyArray<Answerer>> =>
      answerersKind(review.request) === "session"
        ? Effect.succeed([{ id: SESSION, name: "this session" }])
        : Effect.map(offeredClis(review), (found) => found.map(({ program, name }) => ({ id: program, name })))

    const readingOf = Effect.fn(function* (review: Review, path: string | undefined, { place }: Pointed) {
      if (review.diff) {
        const { files, compared } = yield* diffs.get(review.id, review.diff.snapshot)
        // The file in question goes first, since the end may be cut.
        const text = files
          .toSorted((a, b) => Number(b.path === path) - Number(a.path === path))
          .map((file) => {
            const lines = isSecret(file) ? WITHHELD : file.generated && file.path !== path ? "" : file.patch
            return `=== ${file.path} (${file.status})\n${lines}`
          })
          .join("\n")
        return { name: compared, text } satisfies Reading
      }
      const document = documentAt(review, path ?? "") ?? review.documents[0]
      const text = document && (yield* locator.textOf(review.id, document.hash))
      if (!document || !text) return undefined
      const isWithheld = (document.onDisk && hasSecretName(document.path)) || holdsPrivateKey(text)
      return { name: document.path, text: isWithheld ? WITHHELD : text, around: place?.start } satisfies Reading
    })

    /** A selection may have been made in any revision. */
    const isInSecret = Effect.fn(function* (review: Review, anchor: Anchor) {
      if (documentAt(review, anchor.path)?.onDisk && hasSecretName(anchor.path)) return true
      if (anchor.type === "text" && holdsPrivateKey(yield* locator.textOf(review.id, anchor.hash))) return true
      return yield* Effect.exists(snapshotsOf(review), (hash) =>
        Effect.map(diffs.get(review.id, hash), ({ files }) =>
          files.some((file) => file.path === anchor.path && isSecret(file))
        )
      )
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

    const ask = Effect.fn(function* (review: Review, { key, answerer, text, anchor, path, earlier }: Question) {
      const cli = (yield* offeredClis(review)).find(({ program }) => program === answerer)
      const isForSession = answerer === SESSION && answerersKind(review.request) === "session"
      if (!cli && !isForSession) return yield* new NoAnswerer({ answerer })
      if (anchor && (yield* isInSecret(review, anchor))) return yield* new SecretSelected({ path: anchor.path })

      const [selection = {}] = yield* locator.placeWithTrails(review, [{ key, kind: "comment", body: text, anchor }])
      const reading = yield* readingOf(review, anchor?.path ?? path, selection)
      const prompt = askPrompt({ subject: review.subject, reading, selection, earlier, question: text })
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
