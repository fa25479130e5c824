import { join } from "node:path"
import { afterAll, expect, test } from "vitest"
import { sharingOneServer } from "../../support/commands.ts"
import { mcpClient } from "../../support/mcpClient.ts"
import { reopeningIn, replyCallIn } from "../../support/nextSteps.ts"
import { person } from "../../support/person.ts"

const sandbox = sharingOneServer(afterAll)

const NOTES = { "notes.md": "# Notes\n\nWe sail at dawn.\n" }
const ANNOTATE = { action: "annotate", target: "notes.md" }

const failing = (words: string) => ({ isError: true, text: expect.stringContaining(words) })
const saying = (words: string) => ({ isError: false, text: expect.stringContaining(words) })

test("a review goes through two rounds, and a restart of the client", async () => {
  const box = sandbox(NOTES)
  const first = await mcpClient(box, { cwd: "/", args: ["--wait", "1"] })
  const opened = await first.open({ ...ANNOTATE, gate: true, cwd: box.root, session: "", options: null })
  expect(await first.wait(opened.id)).toEqual(saying("still open"))
  const reader = await person(opened)
  await reader.comment("Which tide?")
  await reader.comment("Which day?")
  await reader.send()
  const { text } = await first.wait(opened.id)
  expect(await first.quit()).toBe(0)
  expect((await reader.reload()).uncollected).toBe(false)

  const second = await mcpClient(box, { cwd: "/" })
  expect(await second.call(replyCallIn(text, { 1: "The ebb", 2: "Monday" }))).toEqual(saying("threads 1, 2"))
  expect(await second.open(JSON.parse(reopeningIn(text)))).toEqual(opened)
  expect((await reader.reload()).request.round).toBe(2)
  expect(await second.call({ action: "close", session: "all" })).toEqual(saying(`Closed ${opened.id}`))
  expect(await second.wait(opened.id)).toEqual(saying("Nothing is approved"))
})

test("a cancelled call and a killed client leave the verdict to be collected", async () => {
  const box = sandbox(NOTES)
  const client = await mcpClient(box)
  const { id, url } = await client.open(ANNOTATE)
  const reader = await person({ url })
  await reader.comment("At noon")

  void client.wait(id)
  client.cancelLast()
  await client.call({ action: "list" })
  await reader.send()
  expect(await client.call({ action: "list" })).toEqual(saying("Call wait for it"))

  // The client's end of stdout is gone, and the server still has a call to answer.
  client.child.stdout.destroy()
  void client.wait(id)
  await client.exited
  expect((await reader.reload()).uncollected).toBe(true)
  expect(await (await mcpClient(box)).wait(id)).toEqual(saying("At noon"))
})

test("a plan continues after its feedback, and never takes the place of one that is waiting", async () => {
  const box = sandbox({})
  const client = await mcpClient(box)
  const submit = (step: string) => client.open({ plan: `# Voyage\n\n1. ${step}\n` }, "submit_plan")
  const mine = await submit("Sail.")
  const theirs = await submit("Stay at home.")
  expect(theirs.id).not.toBe(mine.id)
  const reader = await person(mine)
  await reader.comment("Row instead")
  await reader.send()
  expect((await client.wait(mine.id)).text).toMatch(/not approved.*Row instead.*call `submit_plan`/s)
  expect(await submit("Row.")).toEqual(mine)
  const verdict = client.wait(mine.id)
  await reader.reload()
  await reader.approve()
  expect(await verdict).toEqual(saying("The user approved the plan."))
})

test("it searches only in a project, and a failure is the call's result", async () => {
  const box = sandbox({ ...NOTES, "~/notes.md": "# Private\n", "other/notes.md": "# Other\n" })
  const other = join(box.root, "other")
  const [atHome, rooted, twoRoots] = await Promise.all([
    mcpClient(box, { cwd: box.home, roots: [box.home, "/"] }),
    mcpClient(box, { roots: [other] }),
    mcpClient(box, { roots: [box.root, other] })
  ])
  expect(await atHome.call(ANNOTATE)).toEqual(failing("which is no project"))
  expect(await atHome.call({ ...ANNOTATE, cwd: "." })).toEqual(failing('"cwd" is wrong'))
  expect(await atHome.call({ action: "wait" })).toEqual(failing('"session" is missing'))
  expect(await atHome.call({ action: "last" })).toEqual(failing("Write the text to a file"))
  expect(await twoRoots.call(ANNOTATE)).toEqual(failing("several folders"))
  expect(await rooted.call({ ...ANNOTATE, target: "gone.md" })).toEqual(failing("File not found: gone.md"))
  expect(await rooted.call(ANNOTATE)).toEqual(saying(`Target: ${other}/notes.md`))
})
