import { readFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as pause } from "node:timers/promises"
import { expect, test } from "vitest"
import { STRICT } from "../../support/commands.ts"
import { ownPort } from "../../support/network.ts"
import { person } from "../../support/person.ts"
import { randomFrom } from "../../support/random.ts"
import { sandbox } from "../../support/sandbox.ts"

// Several gates run at once while servers and waiters are killed. The model is what each person was told was stored.
// The seed fixes the choices, though not how the processes interleave.

const KILLS = Number(process.env.KILLS ?? 16)
const SEED = Number(process.env.SEED ?? 1)
const LANES = 3
const DECISIONS = ["approved", "annotated", "dismissed"] as const

const commentsIn = (text: string): Array<string> => text.match(/note-\d+-\d+/g) ?? []

/** A refusal has a tag. Anything else is a lost connection, after which the call may or may not have counted. */
const unlessCut = <A>(call: Promise<A>): Promise<A | undefined> =>
  call.catch((error) => {
    if (error.tag) throw error
    return undefined
  })

const persistently = async <A>(call: () => Promise<A>): Promise<A> => {
  for (;;) {
    const answer = await unlessCut(call())
    if (answer) return answer
    await pause(30)
  }
}

const expectComments = (found: Array<string>, { confirmed, tried }) => {
  expect(found).toEqual(expect.arrayContaining(confirmed))
  expect(tried).toEqual(expect.arrayContaining(found))
  expect(new Set(found).size).toBe(found.length)
}

test(`${KILLS} kills lose nothing, mix up nothing and open no gate`, { timeout: 120_000 + KILLS * 5000 }, async () => {
  const box = sandbox({}, { env: await ownPort() })
  const { below } = randomFrom(SEED)
  const waiters = new Set<{ kill(signal: "SIGKILL"): boolean }>()
  const counts = { server: 0, waiter: 0, failedClosed: 0 }
  const models = []
  let lastKilled = 0
  const isDone = () => counts.server + counts.waiter >= KILLS

  const killServer = () => {
    if (isDone() || !box.hasServer() || box.server().pid === lastKilled) return
    counts.server++
    lastKilled = box.server().pid
    process.kill(lastKilled, "SIGKILL")
  }
  const killWaiter = () => {
    const waiter = [...waiters][below(waiters.size)]
    if (!isDone() && waiters.delete(waiter) && waiter.kill("SIGKILL")) counts.waiter++
  }

  /** The moments that matter most are those during a write, and just after its confirmation. */
  const underFire = async <A>(call: () => Promise<A>): Promise<A | undefined> => {
    const fate = box.hasServer() ? below(24) : -1
    const during = { 0: killServer, 1: killWaiter }[fate]
    if (during) setTimeout(during, below(12))
    const answer = await unlessCut(call())
    if (answer) ({ 2: killServer, 3: killWaiter })[fate]?.()
    return answer
  }

  /** Waits as a script would: whenever its command is cut off or fails, it runs `wait`. */
  const collect = async (first, model) => {
    for (let waiter = first; ; waiter = box.start(["wait", first.id])) {
      waiters.add(waiter.child)
      const { exit, stdout, stderr } = await waiter.done
      waiters.delete(waiter.child)
      if (exit === 2) {
        counts.failedClosed++
        expect(stdout).toBe("")
        expect(stderr).toMatch(/server/i)
      } else if (exit !== null || stdout !== "") {
        const { decision, feedback = "" } = JSON.parse(stdout)
        expect(decision).toBe(model.clicked)
        if (decision !== "dismissed") expectComments(commentsIn(feedback), model)
        if (exit !== null) return expect(exit).toBe(decision === "approved" ? 0 : 1)
      }
    }
  }

  const decide = async (reader, model, n: number) => {
    for (let left = 1 + below(8); left > 0 || model.confirmed.length === 0; left--) {
      const body = `note-${n}-${model.tried.length}`
      model.tried.push(body)
      if (await underFire(() => reader.comment(body))) model.confirmed.push(body)
      else await persistently(reader.reload)
    }
    const decision = DECISIONS[below(3)]
    model.clicked = decision
    await persistently(() => underFire(() => reader.decide(decision)))
  }

  const lane = async () => {
    while (!isDone()) {
      const model = { tried: [], confirmed: [], clicked: undefined, url: undefined }
      const n = models.push(model)
      box.write(`${n}.md`, `Review ${n}\n`)
      const opened = await box.open(["annotate", `${n}.md`, ...STRICT])
      model.url = opened.url
      await Promise.all([
        collect(opened, model),
        persistently(() => person(opened)).then((one) => decide(one, model, n))
      ])
    }
  }

  const atRandom = async () => {
    while (!isDone()) {
      await pause(below(2000))
      ;[killServer, killWaiter][below(2)]()
    }
  }

  await Promise.all([atRandom(), ...Array.from({ length: LANES }, lane)])

  await box.killServer()
  expect(JSON.parse((await box.run(["sessions", "--all", "--json"])).stdout)).toHaveLength(models.length)
  for (const model of models) {
    const { id, threads, outcome, verdicts } = (await person(model)).view
    expectComments(
      threads.map(({ body }) => body),
      model
    )
    const log = readFileSync(join(box.dataDir, "reviews", id, "log.jsonl"), "utf8")
    expect(outcome, log).toMatchObject({ decision: model.clicked, by: "person" })
    expect(log.match(/"by":"person"/g), log).toHaveLength(1)
    expect(verdicts, log).toBe(1)
  }
  if (process.env.KILLS)
    console.log({
      ...counts,
      reviews: models.length,
      comments: models.flatMap(({ confirmed }) => confirmed).length
    })
})
