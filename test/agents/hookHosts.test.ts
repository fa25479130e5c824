import { existsSync } from "node:fs"
import { join } from "node:path"
import { beforeAll, describe, expect, test } from "vitest"
import { hostProgram } from "../../scripts/ensure-hosts.mjs"
import { person } from "../support/person.ts"
import { withRepository } from "../support/repository.ts"
import { sandbox } from "../support/sandbox.ts"
import { HOOK_HOSTS } from "./support/hookHosts.ts"
import { opening, openings } from "./support/hostEnvironment.ts"
import { type Block, scriptedModel } from "./support/model.ts"

const LONG = { timeout: 240_000 }

describe.each(Object.entries(HOOK_HOSTS))("%s", (name, host) => {
  beforeAll(() => void [name, "tmux"].map(hostProgram))

  test("a plan is sent back, closed, and then approved with a note", LONG, async () => {
    const plans = { "Plan a voyage": "dawn", "Too early.": "noon", "Submit it again": "noon" }
    let moves: Array<Block> = []
    const model = await scriptedModel(host.wire, (request) => {
      if (request.tools.length === 0) return undefined
      const hour = Object.entries(plans).find(([cue]) => request.newText.includes(cue))?.[1]
      if (hour) moves = host.submit(`# Voyage\n\nSail at ${hour}.`, request)
      return request.newText.includes("Ask the user how to go on") ? "What now?" : moves.shift()
    })
    const box = sandbox()
    const session = await host.start(box, model.origin, true)

    /** With no browser, Gemini CLI's draft is opened first, to show its link. */
    let seen = 0
    const submitted = async () => {
      for (;;) {
        const reader = await person(await opening(box, ++seen))
        if (!reader.view.request.gate) continue
        seen = openings(box).length
        return reader
      }
    }

    await session.type("Plan a voyage")
    const first = await submitted()
    await session.shows(host.pointer(openings(box)[0].url))
    await first.comment("Too early.", { quote: "dawn" })
    await first.send()
    expect((await model.hears("Too early.")).newText).toMatch(/was not approved.*# Plan Feedback.*\(line 3\)/s)

    const second = await submitted()
    expect(await second.call("text", { hash: second.view.documents[0].hash })).toContain("Sail at noon.")
    await second.close()
    await session.shows("What now?")
    // Codex asks at the end of any turn that had a plan in it.
    if (name === "codex") await session.answer(host.dialog, "Escape")
    expect(session.screen()).not.toContain(host.dialog)

    await session.type("Submit it again")
    const third = await submitted()
    await third.comment("Bring rope.")
    await third.approve()
    await session.answer(host.dialog, "Enter")
    expect((await model.hears("Bring rope.")).newText).toContain("# Plan Approved with Notes")
    expect(new Set(openings(box).map(({ url }) => url)).size).toBe(1)
  })

  test("the three commands bring feedback, and typed text is not shell source", LONG, async () => {
    const file = "bob's $(touch x) `touch y`.md"
    let typed = ""
    const model = await scriptedModel(host.wire, ({ tools, newText, news }) => {
      if (tools.length === 0) return undefined
      const skill = /plannotator-\w+/.exec(newText)?.[0]
      const script = /```sh\n(plannotator .*?)\n```/s.exec(newText)?.[1]
      if (script) return ["I will open it.", host.shell(script.replace("TYPED_TEXT", () => typed))]
      if (skill && tools.includes("skill") && news.at(-1)?.kind === "user") return { tool: "skill", input: { skill } }
      const heard = /Remark (\d)/.exec(newText)?.[1]
      return heard && `Acted on remark ${heard}.`
    })
    const box = sandbox()
    withRepository(box, { [file]: "# Notes\n", "sail.js": "hoist()\n" }).change({ "sail.js": "reef()\n" })
    const session = await host.start(box, model.origin, false)

    const run = async (n: number, command: string, text: string, heading: string) => {
      typed = text
      await session.type(`${host.sigil}plannotator-${command} ${text}`)
      await session.answer(host.permission, "Enter")
      const review = await opening(box, n)
      const reader = await person(review)
      await reader.comment(`Remark ${n}`)
      await reader.send()
      const request = await model.hears(`Remark ${n}`)
      expect(request.newText).toContain(heading)
      expect(request.text).toContain(text)
      await session.shows(`Acted on remark ${n}.`)
      return { ...review, ...reader.view }
    }

    expect((await run(1, "annotate", file, "# File Feedback")).target).toBe(join(box.root, file))
    expect(["x", "y"].filter((made) => existsSync(join(box.root, made)))).toEqual([])
    await run(2, "review", "--diff-type unstaged", "# Code Review Feedback")
    const { documents } = await run(3, "last", "--gate", "# Message Feedback")
    expect(documents[0].title).toBe("Acted on remark 2.")
  })
})

test("on Codex, an approval's notes follow the plan into a cleared context", LONG, async () => {
  const host = HOOK_HOSTS.codex
  const model = await scriptedModel(host.wire, (request) =>
    request.tools.length > 0 && request.newText.includes("Plan a voyage")
      ? host.submit("# Voyage\n\nSail at dawn.", request)[0]
      : undefined
  )
  const box = sandbox()
  const session = await host.start(box, model.origin, true)
  await session.type("Plan a voyage")
  const reader = await person(await opening(box))
  await reader.comment("Bring rope.")
  await reader.approve()
  await session.answer(host.dialog, "Down", "Enter")
  const { text } = await model.hears("Bring rope.")
  expect([text.includes("# Plan Approved with Notes"), text.includes("Plan a voyage")]).toEqual([true, false])
})
