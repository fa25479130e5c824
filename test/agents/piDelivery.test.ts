import { beforeAll, expect, test } from "vitest"
import { person } from "../support/person.ts"
import { sandbox } from "../support/sandbox.ts"
import { listeners, opening, untilClaimed } from "./support/hostEnvironment.ts"
import { collected, latch, NOTES, sending } from "./support/obedient.ts"
import { pi, piCommand, piModel } from "./support/pi.ts"

beforeAll(() => void piCommand())

test("each verdict is one turn of its own session: idle, busy, after a new session, and after a crash", async () => {
  const turn = latch()
  const box = sandbox(NOTES)
  const model = await piModel(({ newText }) => (newText === "Take your time" ? turn.opened : undefined))
  const session = await pi(box, model)
  await session.command("/plannotator-annotate notes.md")
  const { id, url } = await opening(box)
  const reader = await person({ url })

  await sending(reader, "batch idle")
  expect((await model.hears("batch idle")).newText).toContain(`Plannotator: notes.md (${id})\n\n# File Feedback`)
  await collected(reader)
  await session.settled(1)

  await session.type("Take your time")
  await model.hears("Take your time")
  await untilClaimed(box, () => sending(reader, "batch busy"))
  expect(await session.command("/plannotator-annotate gone.md")).toContain("failed: File not found")
  expect([model.requests.length, (await reader.reload()).uncollected]).toEqual([2, true])
  turn.open()
  await collected(reader)
  await session.settled(3)

  const { sessionFile } = await session.send("get_state")
  await session.send("new_session")
  await expect.poll(() => listeners(box)).toEqual([])
  await sending(reader, "batch away")
  await session.say("Another matter")
  expect([model.requests.at(-1).text.includes("batch"), (await reader.reload()).uncollected]).toEqual([false, true])
  await session.send("switch_session", { sessionPath: sessionFile })
  await collected(reader)
  await session.settled(5)
  expect(session.errors()).toEqual([])

  await session.kill()
  await box.killServer()
  const again = await pi(box, model, ["--session", String(sessionFile)])
  await expect.poll(box.hasServer).toBe(true)
  await sending(reader, "batch restarted")
  await again.settled(1)
  await collected(reader)
  await again.quit()

  await sending(reader, "batch overnight")
  const morning = await pi(box, model, ["--session", String(sessionFile)])
  await morning.settled(1)
  await collected(reader)
  expect(model.requests).toHaveLength(7)
  const turns = model.requests[6].parts.filter(({ text }) => text.startsWith("Plannotator:"))
  // Below that heading, feedback recalls earlier comments.
  expect(turns.map(({ text }) => text.split("## Still open")[0].match(/(?<=batch )\w+/g))).toEqual(
    ["idle", "busy", "away", "restarted", "overnight"].map((word) => [word])
  )
}, 180_000)

test("a verdict that Pi refuses stays stored, and is not called a failure", async () => {
  const [box, model] = [sandbox(NOTES), await piModel()]
  const swallower = box.write("~/swallow.js", 'export default (pi) => pi.on("input", () => ({ action: "handled" }))')
  const session = await pi(box, model, ["--extension", swallower])
  await session.command("/plannotator-annotate notes.md")
  const { id, url } = await opening(box)
  await sending(await person({ url }), "At noon")
  await expect.poll(() => session.notices()[1], { timeout: 40_000 }).toMatch(/^warning: .*has not reached the agent/)
  expect(session.notices()[1]).not.toContain("failed")
  expect((await box.run(["wait", id])).stdout).toContain("At noon")
})
