import { cpSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { beforeAll, expect, test } from "vitest"
import { person } from "../support/person.ts"
import { sandbox } from "../support/sandbox.ts"
import { type ClaudeOptions, claude, claudeProgram, PLUGIN } from "./support/claude.ts"
import { listeners, opening, untilClaimed } from "./support/hostEnvironment.ts"
import { annotating, collected, latch, NOTES, obedientModel, sending, timesHeard } from "./support/obedient.ts"
import { unrecord } from "./support/unrecord.ts"

beforeAll(() => void claudeProgram())

/** A conversation with a review open. The turn for "Think hard" lasts until `thinking` is opened. */
const reviewing = async (box = sandbox(NOTES), options: ClaudeOptions = {}) => {
  const thinking = latch()
  const model = await obedientModel(({ newText }) => (newText.includes("Think hard") ? thinking.opened : undefined))
  const session = claude(box, model, options)
  await session.say(annotating("notes.md"))
  const reader = await person(await opening(box))

  const heardOnce = async (words: string) => {
    expect((await model.hears(words)).text).toContain("end your turn now")
    await collected(reader)
    expect(timesHeard(model, words)).toBe(1)
  }
  return { box, model, session, reader, thinking, heardOnce }
}

test("feedback sent during a turn waits for its end", async () => {
  const { box, model, session, reader, thinking, heardOnce } = await reviewing()
  session.type("Think hard")
  await model.hears("Think hard")
  await untilClaimed(box, () => sending(reader, "batch A"))
  expect([model.told("batch A"), (await reader.reload()).uncollected]).toEqual([[], true])
  thinking.open()
  await heardOnce("batch A")
})

test("the verdict comes after the server has died", async () => {
  const { box, reader, heardOnce } = await reviewing()
  await box.killServer()
  await expect.poll(() => reader.reload().then(Boolean, () => false)).toBe(true)
  await sending(reader, "batch A")
  await heardOnce("batch A")
})

test("the verdict comes after the module was reloaded, and an earlier one does not come again", async () => {
  const box = sandbox(NOTES)
  const plugin = join(box.parent, "plugin")
  cpSync(PLUGIN, plugin, { recursive: true })
  const { model, session, reader, heardOnce } = await reviewing(box, { plugin })
  await sending(reader, "batch A")
  await heardOnce("batch A")
  const module = join(plugin, "hooks/register.js")
  writeFileSync(module, readFileSync(module, "utf8").replace("`Plannotator: ", "`Reloaded Plannotator: "))
  await session.settled(2)
  await session.say("/reload-plugins")
  await sending(reader, "batch B")
  await heardOnce("batch B")
  expect(model.told("batch B")[0].newText).toContain("Reloaded Plannotator: ")
  expect(timesHeard(model, "> batch A")).toBe(1)
})

test("after /clear the verdict waits for its own conversation, and comes when that is resumed", async () => {
  const { box, model, session, reader, heardOnce } = await reviewing()
  const first = session.sessionId()
  await session.say("/clear")
  await sending(reader, "batch A")
  await session.say("/plannotator-annotate notes.md")
  await sending(await person(await opening(box, 2)), "for the new one")
  expect((await model.hears("for the new one")).text).not.toContain("batch A")
  expect([model.told("batch A"), (await reader.reload()).uncollected]).toEqual([[], true])
  await session.quit()

  await box.killServer()
  claude(box, model, { args: ["--resume", first] })
  await heardOnce("batch A")
})

test("a verdict that the conversation took does not come again, though that was never recorded", async () => {
  const { box, model, session, reader, heardOnce } = await reviewing()
  await sending(reader, "batch A")
  await heardOnce("batch A")
  await session.quit()
  await unrecord(box, reader.view.id)
  await sending(reader, "batch B")
  claude(box, model, { args: ["--resume", session.sessionId()] })
  await heardOnce("batch B")
  expect(timesHeard(model, "> batch A")).toBe(1)
})

test("a /clear typed during a turn is not overtaken by the verdict that waited for that turn", async () => {
  const { box, model, session, reader, thinking } = await reviewing()
  const first = session.sessionId()
  session.type("Think hard")
  await model.hears("Think hard")
  session.type("/clear")
  await untilClaimed(box, () => sending(reader, "batch A"))
  thinking.open()
  await expect.poll(session.sessionId).not.toBe(first)
  await expect.poll(() => listeners(box)).toEqual([])
  session.type("Ahoy")
  expect((await model.hears("Ahoy")).text).not.toContain("batch A")
  expect((await reader.reload()).uncollected).toBe(model.told("batch A").length === 0)
})
