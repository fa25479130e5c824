import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { PLAN } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import { buildStartingWith, sandbox } from "../../support/sandbox.ts"

test("the server logs failures and defects by name, with no text or secret, and keeps its log small", async () => {
  const box = sandbox(PLAN)
  const dist = buildStartingWith(box, 'process.on("SIGUSR2", () => JSON.parse("Sail at dawn"))')
  const review = await box.open(["annotate", "plan.md", "--gate", "--no-wait"], { dist })
  const file = join(box.dataDir, "server", "server.log")
  expect(readFileSync(file, "utf8")).toContain(`listening on port ${review.port}`)
  expect((await box.run(["doctor"])).stdout).toContain(file)

  writeFileSync(file, "x".repeat(200_000))
  const reader = await person(review)
  await expect(reader.call("edit", { type: "Sail at dawn" } as never)).rejects.toThrow()
  rmSync(join(box.root, "plan.md"))
  await expect(reader.approve()).rejects.toThrow()
  process.kill(box.server().pid, "SIGUSR2")
  await expect.poll(box.hasServer).toBe(false)

  const log = readFileSync(file, "utf8")
  expect(log).toMatch(
    /failure BadMessage in .*api\/edit.*failure \w+ in .*api\/decide > ReviewerActions\.decide.*defect SyntaxError\n +at .*exit code 1/s
  )
  for (const secret of ["Sail", "plan.md", review.url.split("/").at(-2), box.server().ownerKey])
    expect(log).not.toContain(secret)
  expect([log.length < 5000, statSync(`${file}.1`).size, statSync(file).mode & 0o777]).toEqual([true, 200_000, 0o600])
})
