import * as HttpRouter from "@effect/platform/HttpRouter"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Layer } from "effect/Layer"
import type { Failure } from "../../domain/errors/Failure.ts"
import { waitingOf } from "../../domain/feedback/delivery.ts"
import {
  type Input,
  OPERATIONS,
  type Operation,
  type Output,
  operationPath
} from "../../domain/protocol/serverProtocol.ts"
import { conversationKey, dismissal, isUndecided } from "../../domain/review/lifecycle.ts"
import { canBeCleaned, summarize } from "../../domain/review/summary.ts"
import { AskAnswers } from "../../services/ask/AskAnswers.ts"
import { AgentActions } from "../../services/review/AgentActions.ts"
import { Deliveries } from "../../services/review/Deliveries.ts"
import { exportReview } from "../../services/review/exportReview.ts"
import { Intake } from "../../services/review/Intake.ts"
import { Tailnet } from "../../services/serving/Tailnet.ts"
import { Reviews } from "../../services/store/Reviews.ts"
import { asOwner } from "./guards.ts"
import { homePath } from "./homeRoutes.ts"
import { bodyAs, json } from "./http.ts"
import type { ServerLayer } from "./layer.ts"

const MOST_MEGABYTES = 200

type Handlers = {
  readonly [Name in Operation]: (
    input: Input<Name>
  ) => Effect.Effect<Output<Name>, Failure, Layer.Success<typeof ServerLayer>>
}

const handlers = Effect.gen(function* () {
  const reviews = yield* Reviews
  const agent = yield* AgentActions
  const { open } = yield* Intake
  const deliveries = yield* Deliveries
  const answers = yield* AskAnswers
  const pagePath = yield* homePath
  const tailnet = yield* Tailnet
  const openOnTailnet = (input: Input<"open">, tailnetOrigin: string) => {
    const hostNames = [...input.request.hostNames, new URL(tailnetOrigin).hostname]
    const request = { ...input.request, hostNames, onTailnet: true }
    return Effect.map(open({ ...input, request }), (opened) => ({ ...opened, tailnetOrigin }))
  }
  return {
    open: (input) =>
      input.tailscale ? tailnet.opening(input.tailscale, (origin) => openOnTailnet(input, origin)) : open(input),
    waiting: ({ id }) => Effect.map(reviews.get(id), waitingOf),
    answer: (input) => Effect.map(deliveries.answer(input), (delivery) => ({ delivery })),
    claim: Effect.fn(function* (input) {
      const asked = Effect.as(answers.untilAsked(input.conversation), undefined)
      const owed = yield* Effect.raceFirst(Effect.interruptible(deliveries.claim(input)), Effect.interruptible(asked))
      return { deliveries: owed ?? [], questions: yield* answers.claim(input.conversation) }
    }),
    answerPiece: (input) => answers.addFrom(input.conversation, input),
    reclaim: ({ id }) => Effect.map(deliveries.reclaim(id), (delivery) => ({ delivery })),
    outlook: ({ conversation }) => Effect.map(deliveries.isOver(conversation), (isOver) => ({ isOver })),
    settlePlan: deliveries.settlePlan,
    acknowledge: (receipt) => Effect.as(deliveries.acknowledge(receipt), {}),
    threads: ({ id }) => Effect.map(agent.threads(id), (threads) => ({ threads })),
    comment: (input) => Effect.map(agent.comment(input), (n) => ({ n })),
    reply: (input) => Effect.as(agent.reply(input), {}),
    list: Effect.fn(function* ({ conversation }) {
      const now = yield* Clock.currentTimeMillis
      const found = yield* conversation ? reviews.under(conversationKey(conversation)) : reviews.all
      return {
        reviews: found.reviews.map((review) => summarize(review, now)).sort((a, b) => b.openedAt - a.openedAt),
        unreadable: found.unreadable.map(({ message }) => message)
      }
    }),
    export: Effect.fn(function* ({ id, format }) {
      return { text: yield* exportReview(yield* reviews.get(id), format) }
    }),
    archive: () => Effect.succeed({ pagePath }),
    clean: Effect.fn(function* () {
      const now = yield* Clock.currentTimeMillis
      const removed = yield* Effect.filter((yield* reviews.all).reviews, ({ id }) =>
        reviews
          .remove(id, (review) => !canBeCleaned(review, now))
          // Another command has deleted it meanwhile.
          .pipe(Effect.catchTag("ReviewNotFound", () => Effect.succeed(false)))
      )
      return { deleted: removed.length }
    }),
    close: Effect.fn(function* ({ id }) {
      const wasOpen = isUndecided(yield* reviews.get(id))
      yield* reviews.update(id, (review) => Effect.succeed(dismissal(review, "close-command")))
      return { wasOpen }
    }),
    forget: ({ id }) => Effect.as(reviews.remove(id), {})
  } satisfies Handlers as Handlers
})

const route = <Name extends Operation>(name: Name) =>
  HttpRouter.makeRoute(
    "POST",
    operationPath(name),
    Effect.gen(function* () {
      yield* asOwner
      const input = yield* bodyAs(OPERATIONS[name].input, MOST_MEGABYTES)
      return json(JSON.stringify({ ok: yield* (yield* handlers)[name](input) }))
    })
  )

/** What commands call. None of it can approve or annotate. */
export const ownerRoutes = HttpRouter.fromIterable((Object.keys(OPERATIONS) as Array<Operation>).map(route))
