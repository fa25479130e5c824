import { existsSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { untilClaimed } from "./support/hostEnvironment.ts"
import { sending } from "./support/obedient.ts"
import type { Stage } from "./support/opencodeStage.ts"

export const commandTests = (stage: Stage) =>
  describe("the commands", () => {
    test("open what the words name, and show its link without a turn", async () => {
      const session = await stage.session()
      const at = (name: string) => join(stage.box.root, name)
      const wordings = {
        ". notes.md": at("notes.md"),
        "notes.md .": at("notes.md"),
        "please notes.md": at("notes.md"),
        "my notes.md": at("my notes.md"),
        '"my notes.md" please': at("my notes.md"),
        '"a b.md" "c d.md"': [at("a b.md"), at("c d.md")]
      }
      for (const text of Object.keys(wordings)) await session.command("annotate", text)
      expect(stage.opened().map(({ target }) => target)).toEqual(Object.values(wordings))
      await expect.poll(session.notices).toEqual(stage.opened().map(({ url }) => expect.stringContaining(url)))
      const [{ id, url }] = stage.opened()
      expect((await session.notices())[2]).toBe(`Plannotator opened notes.md (${id}): ${url}`)
      expect(stage.model.requests).toEqual([])
    })

    test("show each failure to the person, and none to the model", async () => {
      const session = await stage.session()
      const failures = [
        ["annotate", "gone.md", "File not found: gone.md"],
        ["annotate", "./ notes.md", "Ambiguous annotate arguments:"],
        ["annotate", "the aim doc", "Could not resolve the arguments"],
        ["annotate", "notes.md without --require-approval", "Unknown flag"],
        ["annotate", "!`touch ran`", "Could not resolve the arguments"],
        ["review", "", "Not in a VCS repo"],
        ["last", "", "message"]
      ]
      for (const [name, text] of failures) await session.command(name, text)
      await expect
        .poll(session.notices)
        .toEqual(
          failures.map(([name, , why]) => expect.stringMatching(`^Plannotator /plannotator-${name} failed: [^]*${why}`))
        )
      expect((await session.notices()).join()).not.toContain("If you are the agent")
      if (stage.version === 1)
        expect(stage.host.toasts.map(({ variant }) => variant)).toEqual(failures.map(() => "error"))
      expect([stage.opened(), existsSync(join(stage.box.root, "ran"))]).toEqual([[], false])

      await session.say("Ahoy")
      expect(stage.model.requests.map(({ parts }) => parts.filter(({ kind }) => kind !== "system"))).toEqual([
        [{ kind: "user", text: "Ahoy" }]
      ])
    })

    test("cost no turn when typed during one, and are shown at once", async () => {
      const session = await stage.session()
      await session.type("Think hard")
      await stage.model.hears("Think hard")
      await session.command("annotate", "gone.md")
      await expect
        .poll(() => stage.host.toasts)
        .toMatchObject([{ variant: "error", message: expect.stringContaining("failed: File not found: gone.md") }])
      await session.command("annotate", "notes.md")
      const reader = await stage.reader()
      await untilClaimed(stage.box, () => sending(reader, "batch A"))
      stage.thinking.open()
      const { text } = await stage.heardOnce(reader, "batch A")
      await session.idle()
      expect([stage.model.requests.length, (await session.notices()).length]).toEqual([2, 2])
      expect(text).not.toMatch(/gone\.md|Plannotator opened|a notice/)
    })

    test("last opens this conversation's message", async () => {
      const [mine, other] = [await stage.session(), await stage.session()]
      await mine.say("Go north")
      await other.say("Go south")
      await mine.command("last")
      const reader = await stage.reader()
      await sending(reader, "why there?")
      const { newText, text } = await stage.heardOnce(reader, "why there?")
      expect(newText).toMatch(/^Plannotator: North it is\./)
      expect(text).not.toContain("Go south")
      expect(stage.model.requests).toHaveLength(3)
    })

    test("review opens a patch", async () => {
      stage.box.write("fix.patch", "--- a/x.ts\n+++ b/x.ts\n@@ -1 +1 @@\n-old\n+new\n")
      await (await stage.session()).command("review", "--patch-file fix.patch")
      const reader = await stage.reader()
      await sending(reader, "name it better")
      expect((await stage.heardOnce(reader, "name it better")).newText).toContain("# Code Review Feedback")
    })
  })
