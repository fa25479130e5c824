import { afterAll, expect, test } from "vitest"
import { codeReviewer } from "../../support/codeReviewer.ts"
import { expectFailure, STRICT, sharingOneServer } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import { repository } from "../../support/repository.ts"
import { sandbox } from "../../support/sandbox.ts"

const newBox = sharingOneServer(afterAll)

const cutOff = async (box, flags) => {
  const review = await box.open(["annotate", "plan.md", ...flags])
  review.child.kill("SIGKILL")
  await review.done
  return review
}

test.each([
  [[], "send", "DO NOT DEPLOY"],
  [[], "close", ""],
  [["--gate"], "approve", "The user approved"],
  [["--hook"], "approve", ""],
  [["--gate", "--json", "--result-file", "result.json"], "send", "DO NOT DEPLOY"]
])("a strict gate that was cut off does not pass when %j is opened and gets %s", async (flags, click, said) => {
  const box = newBox()
  const gate = await cutOff(box, STRICT)
  const running = box.run(["wait", gate.id])
  const reader = await person(await cutOff(box, flags))
  if (click === "send") await reader.comment("DO NOT DEPLOY")
  await reader[click]()
  for (const result of [await running, await box.run(["wait", gate.id])]) {
    expect(result).toMatchObject({ exit: 1, stderr: expect.stringContaining("has not passed") })
    expect(result.stdout).toContain(said)
  }
})

test("a strict gate's feedback is not turned into the notes of a later approval", async () => {
  const box = newBox()
  await cutOff(box, STRICT)
  const gate = await cutOff(box, STRICT)
  const reader = await person(gate)
  await reader.comment("Do NOT ship this")
  await reader.send()
  await reader.approve()
  const wait = () => box.run(["wait", gate.id])
  expect(await wait()).toMatchObject({ exit: 1, stdout: expect.stringMatching(/^\{"decision":"annotated".*NOT ship/) })
  expect(await wait()).toMatchObject({ exit: 0, stdout: '{"decision":"approved"}\n' })
})

test("a failure of wait is a strict gate's failure, whatever was opened since", async () => {
  const box = newBox()
  await cutOff(box, STRICT)
  const hook = await cutOff(box, ["--hook"])
  await (await person(hook)).approve()
  box.write("plan.md", "Changed.\n")
  expectFailure(await box.run(["wait", hook.id]), 2, "no longer holds")
})

test("a command that a newer one replaced says so, and how to collect", async () => {
  const box = newBox()
  const older = await box.open(["annotate", "plan.md"])
  await box.run(["annotate", "plan.md", "--no-wait"])
  const { stdout, stderr } = await older.done
  expect([stdout, stderr]).toEqual(["", expect.stringMatching(`replaced this one.*plannotator wait ${older.id}`)])
})

test("a clean keeps a bare approval until it is collected, and several may run at once", async () => {
  const box = sandbox({ "a.md": "A.\n", "b.md": "B.\n", "c.md": "C.\n" })
  const approved = async (name) => {
    const review = await box.open(["annotate", name, "--gate", "--no-wait"])
    await (await person(review)).approve()
    return review.id
  }
  const ids = await Promise.all(["a.md", "b.md", "c.md"].map(approved))
  expect((await box.run(["sessions", "--clean"])).stderr).toContain("Deleted 0")
  for (const { stdout } of await Promise.all(ids.map((id) => box.run(["wait", id]))))
    expect(stdout).toBe("The user approved.\n")
  const { port, ownerKey } = box.server()
  const request = { method: "POST", headers: { authorization: `Bearer ${ownerKey}` }, body: "{}" }
  const clean = async () => (await (await fetch(`http://127.0.0.1:${port}/api/v1/clean`, request)).json()).ok.deleted
  expect((await Promise.all([clean(), clean(), clean()])).reduce((a, b) => a + b)).toBe(3)
})

test("an approval of a code review is a yes only for a caller whose comparison it covers", async () => {
  const repo = repository({ "a.ts": "one\n" })
  repo.change({ "a.ts": "two\n" })
  const first = await repo.open(["review", "--no-wait"])
  const second = await codeReviewer(repo, ["--diff-type", "staged"])
  await second.approve()
  expect((await second.opened.done).stdout).toContain("no changes requested")
  const { decision, message } = JSON.parse((await repo.run(["wait", first.id, "--json"])).stdout)
  expect([decision, message]).toEqual([
    "annotated",
    expect.stringMatching(/Not Approved as Asked.*Staged changes.*- a\.ts/s)
  ])

  const replaced = await repo.open(["review"])
  for (const [diffType, said] of [
    ["staged", /Not Approved as Asked.*--diff-type since-base/s],
    ["uncommitted", /no changes requested/]
  ] as const) {
    const reviewer = await codeReviewer(repo)
    await reviewer.call("scope", { diffType })
    await reviewer.reload()
    await reviewer.approve()
    expect((await reviewer.opened.done).stdout).toMatch(said)
  }
  expect((await replaced.done).stdout).toMatch(
    `replaced this one, so nothing was approved here. \`plannotator wait ${replaced.id}`
  )
})
