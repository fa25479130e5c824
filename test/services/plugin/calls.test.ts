import { afterAll, expect, test } from "vitest"
import { pluginHost, reviewIn } from "../../layers/pluginHost.ts"
import { sharingOneServer } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import { sandbox } from "../../support/sandbox.ts"

const project = sharingOneServer(afterAll)
const FILES = { "notes.md": "# Notes\n", "my notes.md": "# Mine\n" }

test("a command's failure is shown, and its handoff goes to the agent where the host's notifier says so", async () => {
  const box = sandbox(FILES)
  const host = pluginHost(box)
  expect((await host.slash("annotate", "gone.md")).text).toBe(
    "Plannotator /plannotator-annotate failed: File not found: gone.md"
  )
  expect((await host.slash("annotate", "the aim doc")).text).toContain("the agent is asked")
  await expect.poll(() => host.turns).toMatchObject([{ text: expect.stringContaining("If you are the agent") }])
  expect(box.hasServer()).toBe(false)
})

test("a command that cannot be run is named as the cause", async () => {
  const host = pluginHost(sandbox(), { runCli: () => Promise.reject(new Error("spawn ENOENT")) })
  expect((await host.slash("review")).text).toMatch(
    /^Plannotator \/plannotator-review failed: .*spawn ENOENT\n.*installed/
  )
})

test("the tool never splits a target, and lists and closes only its own conversation's reviews", async () => {
  const host = pluginHost(project(FILES))
  expect(await host.tool({ action: "annotate", target: "please notes.md" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("File not found: please notes.md")
  })
  expect((await host.tool({ action: "list", gate: true })).text).toMatch(/^Invalid plannotator call:/)
  const mine = reviewIn(await host.tool({ action: "annotate", target: "my notes.md" }, "mine"))
  const other = reviewIn(await host.tool({ action: "last" }, "other"))
  const listed = (await host.tool({ action: "list" }, "mine")).text
  expect([listed.includes(mine.url), listed.includes(other.id)]).toEqual([true, false])
  expect((await host.tool({ action: "close", session: other.id }, "mine")).isError).toBe(true)
  expect((await host.tool({ action: "close", session: "ALL" }, "mine")).text).toContain(`Closed ${mine.id}.`)
  await expect.poll(() => host.ops).toContain("acknowledge")
  expect(host.turns).toEqual([])
  expect((await host.tool({ action: "list" }, "other")).text).toContain("waiting for the person")
})

test("a shell command is taken over only where it would mean the same", async () => {
  const box = project(FILES)
  const host = pluginHost(box)
  for (const fact of ["isSubagent", "isOneShot"])
    expect(await host.shell("plannotator annotate notes.md", { [fact]: true })).toBeUndefined()
  const result = await host.shell(`plannotator annotate ${box.root}/notes.md --gate --json`)
  expect((await person(reviewIn(result))).view.request.gate).toBe(true)
})
