import { execFileSync } from "node:child_process"
import { afterAll, expect, it } from "vitest"
import { sharingOneServer } from "../../support/commands.ts"
import { reopeningIn } from "../../support/nextSteps.ts"
import { person } from "../../support/person.ts"
import { withRepository } from "../../support/repository.ts"

const sandbox = sharingOneServer(afterAll)

const ODD = "it's $(a) `plan`; #1.md"
const PATCH = "--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-one\n+two\n"

/** The arguments that a real shell makes of a command. */
const argumentsOf = (command: string) =>
  execFileSync("sh", ["-c", `plannotator() { printf '%s\\0' "$@"; }; ${command}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1)

it.each([
  [["annotate", "look", "at", ODD, "--gate", "--title", "Our $plan"]],
  [["annotate", "docs/b.md", "docs/a.md", "--json"]],
  [["review", "--diff-type", "unstaged"]],
  [["review", "a.ts", "docs/a.md"]],
  [["review", "HEAD"]],
  [["review", "--patch-file", "my change.patch"]]
])("the command that ends the feedback on %j continues that review from another directory", async (args) => {
  const files = { [ODD]: "# Plan\n", "docs/a.md": "# A\n", "docs/b.md": "# B\n", "a.ts": "one\n" }
  const box = withRepository(sandbox({}), { ...files, "my change.patch": PATCH })
  box.change({ "a.ts": "two\n" })
  const first = await box.open(args)
  const reader = await person(first)
  await reader.comment("Once more")
  const feedback = await reader.copy()
  const command = reopeningIn(feedback)
  const { subject } = await reader.send()
  await first.done

  const second = await box.open(argumentsOf(command), { cwd: /Do so from (.*)\. Run:/.exec(feedback)?.[1] ?? box.home })
  expect(second.url).toBe(first.url)
  expect(await reader.reload()).toMatchObject({ subject, request: { round: 2 } })
  expect(command.split(" ").filter((word) => word.startsWith("--"))).toEqual(
    args.filter((word) => word.startsWith("--"))
  )
  await reader.comment("And again")
  expect(reopeningIn(await reader.copy())).toBe(command)
})
