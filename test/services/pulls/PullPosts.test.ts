import { expect, it } from "@effect/vitest"
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import fc from "fast-check"
import { withoutMarks } from "../../../src/domain/forge/conversation.ts"
import { PLAIN } from "../../../src/domain/review/request.ts"
import { Process, type Program } from "../../../src/services/Process.ts"
import { PullPosts } from "../../../src/services/pulls/PullPosts.ts"
import { Intake } from "../../../src/services/review/Intake.ts"
import { ReviewerActions } from "../../../src/services/review/ReviewerActions.ts"
import { newTalk, TALKS } from "../../agents/mockTalk.ts"
import { afterRestart, onServer, stored } from "../../layers/reviews.ts"

const URL = "https://gitlab.com/acme/web/shop/-/merge_requests/7"
const head = "c0ffee"
const FATES = [
  "answered",
  "refused",
  "neverArrives",
  "answerLost",
  "arrivesLate",
  "arrivesVeryLate",
  "serverDies"
] as const

/** Stands in for `glab` and the forge behind it. Each write meets the next of the `fates`, and sleeping takes no time. */
const unreliableForge = (fates: Array<(typeof FATES)[number]>) => {
  const talk = newTalk({ diffs: new Map([[head, "diff --git a/cart.ts b/cart.ts\n"]]) })
  const late: Array<{ at: number; take: () => unknown }> = []
  let now = 1e12
  const ended = (code: number, stdout: string) =>
    Effect.succeed({ code, stdout: Buffer.from(stdout), stderr: "", complaint: "EOF" })
  const run = ({ args, input }: Program) => {
    const [path, query] = args[3]
      .replace(/^projects.*?\/7/, "")
      .replace(/^user$/, "/api/v4/user")
      .split("?")
    const call = { path, query: new URLSearchParams(query), json: input && JSON.parse(String(input)), head }
    const take = () => TALKS.glab(talk, call) ?? [404, {}]
    late.sort((a, b) => a.at - b.at)
    while (late[0]?.at <= now) late.shift()?.take()
    if (!input) return ended(0, JSON.stringify(take()[1]))
    const fate = fates.shift() ?? "answered"
    if (fate === "answered") return ended(0, `HTTP/1.1 ${take()[0]} Whatever\r\n\r\n{}`)
    if (fate === "refused") return ended(1, "HTTP/1.1 429 Too Many Requests\r\n\r\n")
    if (fate === "answerLost") take()
    else if (fate !== "neverArrives") late.push({ at: now + (fate === "arrivesVeryLate" ? 600_000 : 10_000), take })
    return fate === "serverDies" ? Effect.die("killed") : ended(1, "")
  }
  const clock: Clock.Clock = Object.assign(Object.create(Clock.make()), {
    currentTimeMillis: Effect.sync(() => now),
    sleep: (time: Duration.Duration) =>
      Effect.sync(() => {
        now += Duration.toMillis(time)
      })
  })
  const provide = <A, E, R>(work: Effect.Effect<A, E, R>) =>
    work.pipe(Effect.provideService(Process, { ...Process.defaultValue(), run }), Effect.withClock(clock))
  return { talk, provide }
}

const postUntilDone = Effect.gen(function* () {
  const { id } = yield* (yield* Intake).open({
    subject: { kind: "diff", title: "Add a cart", target: URL, diff: { type: "pull", url: URL } },
    contents: [],
    comparison: { compared: "cart", notices: [], head, files: [{ path: "cart.ts", status: "modified", patch: "" }] },
    request: { id: "one", mode: PLAIN, collector: "command", prompts: {}, hostNames: [] }
  })
  for (const key of ["a", "b", "c"]) {
    const anchor = key === "c" ? undefined : ({ type: "file", path: "cart.ts" } as const)
    yield* (yield* ReviewerActions).edit(id, { type: "saved", comment: { key, kind: "comment", body: key, anchor } })
  }
  const seen = { revision: 1, snapshot: (yield* stored(id)).diff?.snapshot }
  const look = afterRestart(Effect.flatMap(PullPosts, ({ preview }) => preview(id, seen)))
  const shown = yield* look
  const attempt = (repeats?: number) =>
    afterRestart(Effect.flatMap(PullPosts, ({ post }) => post(id, { ...shown, verdict: "approve", repeats })))
  // The person clicks again at once, and ticks Send it again only after an hour. That tick covers no later loss.
  let repeats: number | undefined
  while (Exit.isFailure(yield* Effect.exit(attempt(repeats)))) {
    if (Exit.isSuccess(yield* Effect.exit(attempt(repeats)))) break
    yield* Effect.sleep("1 hour")
    repeats = (yield* look).unanswered?.at
  }
  yield* Effect.sleep("1 hour")
  yield* attempt()
})

it.live("whatever becomes of each request, retries post every comment and the verdict exactly once", () =>
  Effect.forEach(
    fc.sample(fc.array(fc.constantFrom(...FATES), { minLength: 3, maxLength: 7 }), { seed: 17, numRuns: 20 }),
    Effect.fn(function* (fates) {
      const { talk, provide } = unreliableForge([...fates])
      yield* postUntilDone.pipe(onServer(), provide)
      const texts = talk.threads.map(({ comments }) => withoutMarks(comments[0].body))
      expect([texts, talk.verdicts.length], fates.join()).toEqual([["a", "b", "c"], 1])
    })
  )
)
