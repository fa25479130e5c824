import { once } from "node:events"
import { readdirSync, readFileSync, watch } from "node:fs"
import { join } from "node:path"
import { setTimeout as pause } from "node:timers/promises"
import { expect, test } from "vitest"
import { STRICT } from "../../support/commands.ts"
import { editOf } from "../../support/fixing.ts"
import { KILLS, SEED, unlessCut } from "../../support/kills.ts"
import { mcpClient } from "../../support/mcpClient.ts"
import { ownPort } from "../../support/network.ts"
import { person } from "../../support/person.ts"
import { randomFrom } from "../../support/random.ts"
import { sandbox } from "../../support/sandbox.ts"

// Several gates run at once while servers and waiters are killed. The model is what each person was told was stored.

const DECISIONS = ["approved", "annotated", "dismissed"] as const

const commentsIn = (text: string): Array<string> => text.match(/note-\d+-\d+/g) ?? []
const editsIn = (text: string): Array<string> => text.match(/(?<=^\+)new-\d+-\d+/gm) ?? []

const MOST_EDITS = 3

/** The file of review `n` after that many of the person's edits. It is longer than a disk's block. */
const textOf = (n: number, edits: number): string =>
  Array.from({ length: MOST_EDITS }, (_, k) => `${k < edits ? "new" : "old"}-${n}-${k}\n\n`).join(
    `${"Words. ".repeat(700)}\n\n`
  )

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

const expectTold = (feedback: string, model) => {
  if (model.clicked === "dismissed") return
  expectComments(commentsIn(feedback), model)
  expect(editsIn(feedback), feedback).toEqual(model.edits)
}

/** The decision that an MCP result tells of. */
const decisionIn = (text: string) =>
  /Nothing is approved/.test(text) ? "dismissed" : /approved/i.test(text) ? "approved" : "annotated"

test(`${KILLS} kills lose nothing, mix up nothing and open no gate`, { timeout: 120_000 + KILLS * 5000 }, async () => {
  const env = await ownPort()
  const box = sandbox({}, { env })
  const { below } = randomFrom(SEED)
  const waiters = new Set<{ kill(signal: "SIGKILL"): boolean }>()
  const counts = { server: 0, waiter: 0, mcp: 0, failedClosed: 0, cutEdits: 0, cutButWritten: 0 }
  const models = []
  let lastKilled = 0
  const isDone = () => counts.server + counts.waiter >= KILLS

  const logOf = (id: string) => readFileSync(join(box.dataDir, "reviews", id, "log.jsonl"), "utf8")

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
        expectTold(feedback, model)
        if (exit !== null) return expect(exit).toBe(decision === "approved" ? 0 : 1)
      }
    }
  }

  let editor: Awaited<ReturnType<typeof mcpClient>> | undefined
  const client = async () => {
    if (editor && !editor.child.killed) return editor
    editor = await mcpClient(box, { env })
    return editor
  }

  /** Waits as a model in an editor would. The editor starts `plannotator mcp` again when that has died. */
  const collectOverMcp = async ({ id }, model) => {
    for (;;) {
      const { child, wait } = await client()
      const stop = new AbortController()
      const died = once(child, "close", stop).then(
        () => undefined,
        () => undefined
      )
      waiters.add(child)
      const result = await Promise.race([wait(id), died])
      waiters.delete(child)
      stop.abort()
      if (!result) {
        counts.mcp++
        expect(logOf(id)).not.toContain('"collected"')
      } else if (result.isError) {
        counts.failedClosed++
        expect(result.text).toMatch(/server/i)
      } else if (!result.text.includes("still open")) {
        expect(decisionIn(result.text), result.text).toBe(model.clicked)
        return expectTold(result.text, model)
      }
    }
  }

  /** Apply to file. After a cut the person reloads, and clicks again whether or not it has counted. */
  const edit = async (reader, model, n: number) => {
    const k = model.edits.length
    const [before, after] = [textOf(n, k), textOf(n, k + 1)]
    const onDisk = () => readFileSync(join(box.root, `${n}.md`), "utf8")
    const comment = await persistently(() => editOf(reader, `old-${n}-${k}`, `new-${n}-${k}`))
    // A write is over too soon to be hit by chance, so a kill waits for the staged file, or for its renaming.
    const aim = [".plannotator-", `${n}.md`][below(5)]
    const watcher = watch(box.root, (_, name) => {
      if (!aim || !name?.startsWith(aim)) return
      watcher.close()
      killServer()
    })
    while (!(await underFire(() => reader.apply(comment)))) {
      expect([before, after]).toContain(onDisk())
      await persistently(reader.reload)
      const isRecorded = reader.view.fixes.length > k
      expect(onDisk()).toBe(isRecorded ? after : before)
      counts.cutEdits++
      if (isRecorded) counts.cutButWritten++
    }
    watcher.close()
    expect(onDisk()).toBe(after)
    model.edits.push(`new-${n}-${k}`)
  }

  const decide = async (reader, model, n: number) => {
    for (let left = below(MOST_EDITS + 1); left > 0; left--) await edit(reader, model, n)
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

  const lane = async (by: "command" | "mcp") => {
    while (!isDone()) {
      const model = { tried: [], confirmed: [], edits: [], clicked: undefined, url: undefined }
      const n = models.push(model)
      box.write(`${n}.md`, textOf(n, 0))
      const opened =
        by === "mcp"
          ? await (await client()).open({ action: "annotate", target: `${n}.md`, gate: true })
          : await box.open(["annotate", `${n}.md`, ...STRICT])
      model.url = opened.url
      await Promise.all([
        (by === "mcp" ? collectOverMcp : collect)(opened, model),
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

  await Promise.all([atRandom(), lane("command"), lane("command"), lane("mcp")])

  await box.killServer()
  expect(JSON.parse((await box.run(["sessions", "--all", "--json"])).stdout)).toHaveLength(models.length)
  expect(readdirSync(box.root)).toHaveLength(models.length)
  for (const [index, model] of models.entries()) {
    const { id, threads, outcome, verdicts } = (await person(model)).view
    expectComments(
      threads.map(({ body }) => body),
      model
    )
    const log = logOf(id)
    expect(log.match(/"type":"fixed"/g) ?? [], log).toHaveLength(model.edits.length)
    expect(readFileSync(join(box.root, `${index + 1}.md`), "utf8")).toBe(textOf(index + 1, model.edits.length))
    expect(outcome, log).toMatchObject({ decision: model.clicked, by: "person" })
    expect(log.match(/"by":"person"/g), log).toHaveLength(1)
    expect(verdicts, log).toBe(1)
  }
  if (process.env.KILLS)
    console.log({
      ...counts,
      reviews: models.length,
      comments: models.flatMap(({ confirmed }) => confirmed).length,
      edits: models.flatMap(({ edits }) => edits).length
    })
})
