import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { unreadCount } from "../../../src/domain/review/threads.ts"
import { AgentActions } from "../../../src/services/review/AgentActions.ts"
import { ReviewerActions } from "../../../src/services/review/ReviewerActions.ts"
import { afterRestart, click, comment, onServer, open, stored } from "../../layers/reviews.ts"

it.effect("the agent's words are unread until the person has seen, answered or resolved them", () =>
  Effect.gen(function* () {
    const [agent, person] = [yield* AgentActions, yield* ReviewerActions]
    const { id } = yield* open()
    yield* Effect.all([comment(id, "One"), comment(id, "Two"), comment(id, "Three")])
    const [, two, three] = (yield* click(id, "annotated")).threads
    const unread = Effect.map(stored(id), unreadCount)
    expect(yield* unread).toBe(0)

    yield* agent.reply({ id, replies: [1, 2, 3].map((thread) => ({ key: `reply-${thread}`, thread, text: "Done" })) })
    yield* agent.comment({ id, key: "own", text: "A doubt" })
    expect(yield* unread).toBe(4)

    const { sequence } = yield* person.markRead(id, ["reply-1"])
    expect((yield* person.markRead(id, ["reply-1", "unknown"])).sequence, "a repeat stores nothing").toBe(sequence)
    yield* person.settle(id, { key: two.key, resolved: true })
    yield* person.edit(id, { type: "saved", comment: { key: "mine", kind: "reply", body: "No", replyTo: three.key } })
    expect(yield* afterRestart(unread)).toBe(1)

    yield* agent.reply({ id, replies: [{ key: "late", thread: 2, text: "One more thing" }] })
    expect(yield* unread, "a resolved thread can get news").toBe(2)
  }).pipe(onServer())
)
