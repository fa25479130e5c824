import { generateKeyPairSync } from "node:crypto"
import { expect, test } from "vitest"
import { asks, session } from "../../support/asking.ts"
import { codeReviewer } from "../../support/codeReviewer.ts"
import { person } from "../../support/person.ts"
import { numbered, repository } from "../../support/repository.ts"
import { sandbox } from "../../support/sandbox.ts"
import { everythingStored } from "../../support/stored.ts"

const KEY = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString()
const [, KEY_LINE] = KEY.split("\n")

type Reviewer = Awaited<ReturnType<typeof codeReviewer>>

const reveal = async (reviewer: Reviewer, path: string) =>
  reviewer.call("secret", { path, version: (await reviewer.file(path))?.version ?? "" })

test("secrets are named, and stored only one by one as the person asks; a change to one stops Approve", async () => {
  const box = repository({ ".npmrc": "token=hunter-old\n", "a.ts": `${KEY}${numbered("a")}` })
  box.write("a.ts", `${KEY}${numbered("a", 31)}`)
  box.change({ ".npmrc": "token=hunter-new\n", ".env": "A=hunter-env\n", id_rsa: "hunter-staged\n", deploy: KEY })
  box.git("add", "id_rsa")
  const reviewer = await codeReviewer(box, ["--no-wait"])
  expect(reviewer.opened.output.stderr).toMatch(
    /would be committed.*: \.env, deploy\n.*would be committed.*: \.npmrc, id_rsa\n/
  )
  for (const path of [".npmrc", ".env", "id_rsa", "deploy"]) {
    expect(await reviewer.file(path)).toMatchObject({ secret: true, stub: { reason: "unavailable" } })
    expect([
      await reviewer.patch(path),
      (await reviewer.side(path)).text,
      (await reviewer.side(path, "old")).text
    ]).toEqual(["", "", ""])
  }

  box.change({ ".npmrc": "token=hunter-end\n", ".env": "A=hunter-two\n" })
  await expect(reveal(reviewer, ".env")).rejects.toMatchObject({ tag: "OutOfDate" })
  await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
  await reviewer.reload()
  const { files } = await reviewer.call("changes", { from: 1, to: 2 })
  expect(files.filter(({ course }) => course !== "unchanged")).toMatchObject([
    { path: ".env", secret: true },
    { path: ".npmrc", secret: true }
  ])
  expect(everythingStored(box)).not.toContain("hunter")

  expect(await reveal(reviewer, ".env")).toContain("+A=hunter-two\n")
  expect(everythingStored(box).match(/hunter-\w+/g)).toEqual(["hunter-two"])
  expect(await reveal(reviewer, ".npmrc")).toContain("-token=hunter-old\n+token=hunter-end\n")
  expect(await reviewer.side("a.ts")).toMatchObject({ isWhole: false })
  expect(everythingStored(box)).not.toContain(KEY_LINE)
  await reviewer.commentOn(".env", "A=", "Ignore this file")
  await box.killServer()
  expect((await codeReviewer(box, ["--no-wait"])).view.threads).toMatchObject([{ place: { startLine: 1 } }])
})

test("a secret stays out of Ask after it was shown, and so does a selection in it", async () => {
  const box = repository({ "a.ts": "a\n" })
  box.change({ "a.ts": "plain\n", ".env": "A=hunter2\n" })
  const agent = session(box)
  const reader = await person(await agent.review())
  const showing = { snapshot: reader.view.diff?.snapshot ?? "" }
  const [{ path, version }] = (await reader.call("changes", showing)).files
  await reader.call("secret", { path, version })
  const { hash, text: quote } = await reader.call("side", { ...showing, path, side: "new" })
  expect(quote).toBe("A=hunter2\n")
  const anchor = { type: "text" as const, path, side: "new" as const, hash, start: 0, end: quote.length, quote }
  await expect(asks(reader, "session", "What?", { anchor })).rejects.toMatchObject({ tag: "SecretSelected" })
  await asks(reader, "session", "Why?", { path })
  const { prompt } = await agent.nextQuestion()
  expect(prompt).toContain("+plain")
  expect(prompt).not.toContain("hunter2")
})

test("a piped patch's secret is held in memory until it is asked for", async () => {
  const box = sandbox({})
  const stdin = "--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-A=hunter1\n+A=hunter2\n"
  const reviewer = await codeReviewer(box, ["--patch-file", "-"], { stdin })
  expect(everythingStored(box)).not.toContain("hunter")
  expect(await reveal(reviewer, ".env")).toContain("+A=hunter2")
})
