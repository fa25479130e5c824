import { expect, onTestFinished, test, vi } from "vitest"
import { PLUGIN_PROTOCOL } from "../../../src/domain/protocol/pluginProtocol.ts"
import { pluginHost, reviewIn } from "../../layers/pluginHost.ts"
import { type Person, person } from "../../support/person.ts"
import { sandbox } from "../../support/sandbox.ts"

const NOTES = { "notes.md": "# Notes\n\nWe sail at dawn.\n" }

const sending = async (reader: Person, body: string) => {
  await reader.comment(body)
  await reader.send()
}
const collected = (reader: Person) => expect.poll(async () => (await reader.reload()).uncollected).toBe(false)
/** The new comments of each turn. Earlier ones that are still open are listed too, but not quoted. */
const bodies = ({ turns }) => turns.map(({ text }) => text.match(/(?<=^> )batch \w/gm)?.join(", "))

test("a conversation with no reviews runs nothing", async () => {
  const host = pluginHost(sandbox())
  await host.resume()
  await host.tool({ action: "list" })
  expect(host.ops).toEqual(["list"])
})

test("each batch is one turn of its own conversation, and listening ends with the review", async () => {
  const host = pluginHost(sandbox(NOTES))
  const review = reviewIn(await host.tool({ action: "annotate", target: "notes.md" }, "two"))
  const reader = await person(review)
  await sending(reader, "batch A")
  await collected(reader)
  await sending(reader, "batch B")
  await collected(reader)
  expect(bodies(host)).toEqual(["batch A", "batch B"])
  expect(host.turns[0]).toEqual({
    conversation: "two",
    text: expect.stringContaining(`Plannotator: notes.md (${review.id})\n\n# File Feedback`)
  })

  await host.tool({ action: "annotate", target: "notes.md" }, "two")
  await reader.reload()
  await reader.send()
  await expect.poll(() => host.stored.get("two")).toBeUndefined()
  expect(host.turns).toHaveLength(2)
})

test("batches sent during a turn arrive together after it, unless the agent collected them itself", async () => {
  let turn = Promise.resolve()
  let endTurn = () => {}
  const startTurn = () => {
    turn = new Promise((done) => {
      endTurn = done
    })
  }
  const box = sandbox(NOTES)
  const host = pluginHost(box, { whenIdle: () => turn })
  const review = reviewIn(await host.slash("annotate", "notes.md"))
  const reader = await person(review)
  const claims = () => host.ops.filter((op) => op === "claim").length

  startTurn()
  await sending(reader, "batch A")
  await expect.poll(claims).toBe(2)
  expect((await box.run(["wait", review.id])).stdout).toContain("batch A")
  await sending(reader, "batch B")
  await sending(reader, "batch C")
  const now = process.hrtime.bigint
  const aMinuteLater = vi.spyOn(process.hrtime, "bigint").mockImplementation(() => now() + 60_000_000_000n)
  onTestFinished(() => aMinuteLater.mockRestore())
  endTurn()
  await collected(reader)
  expect(bodies(host)).toEqual(["batch B, batch C"])
})

test("a verdict that was taken but not acknowledged is not repeated, even after a restart and with a new one", async () => {
  const box = sandbox(NOTES)
  const first = pluginHost(box)
  first.lost.add("acknowledge")
  const reader = await person(reviewIn(await first.slash("annotate", "notes.md")))
  await sending(reader, "batch A")
  await expect.poll(() => first.ops).toContain("acknowledge")
  await first.quit()
  await sending(reader, "batch B")
  await box.killServer()

  const second = pluginHost(box, {}, first.stored)
  await second.resume()
  await expect.poll(() => bodies(second)).toEqual(["batch B"])
  await collected(reader)
  expect(bodies(first)).toEqual(["batch A"])
})

test("a verdict that the host refuses stays uncollected, and the person is told how to get it", async () => {
  const box = sandbox(NOTES)
  const host = pluginHost(box, { startTurn: () => Promise.reject(new Error("no room")) })
  const review = reviewIn(await host.slash("annotate", "notes.md"))
  const reader = await person(review)
  await sending(reader, "batch A")
  await expect.poll(() => host.notices).toMatchObject([{ level: "warning", text: expect.stringContaining("no room") }])
  expect(host.notices[0].text).toContain(`plannotator wait ${review.id}`)
  expect(host.notices[0].text).not.toContain("failed")
  expect((await reader.reload()).uncollected).toBe(true)
  expect((await box.run(["wait", review.id])).stdout).toContain("batch A")
})

test("a plugin that listens does not start a server that was stopped", async () => {
  const box = sandbox(NOTES)
  const claim = {
    protocol: PLUGIN_PROTOCOL,
    conversation: { host: "pi", id: "one" },
    op: "claim",
    seconds: 0,
    since: Date.now()
  }
  await box.run(["sessions"])
  await box.run(["stop"])
  const { stdout } = await box.run(["plugin"], { stdin: JSON.stringify(claim) })
  expect([JSON.parse(stdout), box.hasServer()]).toEqual([{ ok: { deliveries: [], questions: [] } }, false])
})

test("a server that was stopped is heard again once it is back", async () => {
  const box = sandbox(NOTES)
  const host = pluginHost(box)
  const review = reviewIn(await host.slash("annotate", "notes.md --gate"))
  await box.run(["stop"])
  await box.run(["sessions"])
  await (await person(review)).approve()
  await expect.poll(() => host.turns[0]?.text).toBe(`Plannotator: notes.md (${review.id})\n\nThe user approved.`)
  expect(host.notices).toEqual([])
})

test.each([
  ["after", ["batch B"]],
  ["before", ["batch A, batch B"]]
])("a host that is killed just %s it takes a turn gets each batch once", async (moment, afterRestart) => {
  const box = sandbox(NOTES)
  const said = []
  const messages = async (_, role) => (role === "user" ? said : [])
  let survived: Map<string, unknown> | undefined
  const first = pluginHost(box, {
    messages,
    startTurn: async (_, text) => {
      if (moment === "after") said.push(text)
      survived ??= new Map(first.stored)
      throw new Error("killed")
    }
  })
  const reader = await person(reviewIn(await first.slash("annotate", "notes.md")))
  await sending(reader, "batch A")
  await expect.poll(() => survived).toBeDefined()
  await first.quit()
  await sending(reader, "batch B")
  await box.killServer()

  const second = pluginHost(box, { messages }, survived)
  await second.resume()
  await expect.poll(() => bodies(second)).toEqual(afterRestart)
})
