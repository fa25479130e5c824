import { expect, test } from "vitest"
import { person } from "../../support/person.ts"
import { type Repository, repository } from "../../support/repository.ts"
import type { RunOptions } from "../../support/sandbox.ts"

const inConversation = (id: string): RunOptions => ({ env: { CLAUDE_CODE_SESSION_ID: id } })

const changed = () => {
  const repo = repository({ "src/a.ts": "a\n", "src/b.ts": "b\n" })
  repo.change({ "src/a.ts": "A\n" })
  return repo
}

/** Opens a plan that lies outside the repository. */
const gated = async (repo: Repository, title: string, options?: RunOptions) => {
  const file = repo.write(`~/${title}.md`, `# ${title}\n\n1. Edit \`src/b.ts\`.\n`)
  const opened = await repo.open(["annotate", file, "--gate", "--no-wait"], options)
  return { ...opened, reviewer: await person(opened) }
}

const reviewed = async (repo: Repository, args: Array<string> = [], options?: RunOptions) => {
  const reviewer = await person(await repo.open(["review", "--no-wait", ...args], options))
  return { ...reviewer, plan: () => reviewer.call("plan", {}) }
}

test("finds the conversation's plan, else the branch's, and reaches no other review", async () => {
  const repo = changed()
  const event = { session_id: "one", cwd: repo.root, tool_input: { plan: `# Hooked\n\nEdit ${repo.root}/src/a.ts\n` } }
  const hook = await repo.open([], { stdin: JSON.stringify(event) })
  const planner = await person(hook)
  await planner.comment("Keep it small", { quote: "Edit" })
  await planner.approve()
  await (await gated(repo, "Later")).reviewer.approve()
  const undecided = await gated(repo, "Undecided")
  const elsewhere = await gated(repo, "Elsewhere", { cwd: repo.home })
  await elsewhere.reviewer.approve()

  const own = await (await reviewed(repo, [], inConversation("one"))).plan()
  expect(own.offered.map(({ title, from }) => `${title} ${from}`)).toEqual(["Hooked conversation", "Later branch"])
  expect(own.held).toMatchObject({
    title: "Hooked",
    branch: "main",
    threads: [{ body: "Keep it small", quote: "Edit", isNote: true }],
    check: { planned: [{ path: "src/a.ts" }], unplanned: [] }
  })
  expect(JSON.stringify(own)).not.toContain(hook.url.split("/").at(-2))

  const other = await reviewed(repo, [], inConversation("two"))
  expect((await other.plan()).held?.title).toBe("Later")
  for (const { id } of [undecided, elsewhere])
    await expect(other.call("choosePlan", { choice: id })).rejects.toMatchObject({ tag: "OutOfDate" })

  repo.git("switch", "--quiet", "--create", "feature")
  const branched = await reviewed(repo)
  expect(await branched.plan()).toMatchObject({ offered: [{ from: "worktree" }, { from: "worktree" }] })
  expect((await branched.plan()).held).toBeUndefined()
  await branched.call("choosePlan", { choice: hook.id })
  await repo.killServer()
  expect((await (await reviewed(repo)).plan()).held?.title).toBe("Hooked")
})

test("--plan names a file or none, from a slash command too, and adds no revision", async () => {
  const repo = changed()
  await (await gated(repo, "Approved")).reviewer.approve()
  repo.write("my plan.md", "# Mine\n\nEdit `src/a.ts`.\n")

  const named = await reviewed(repo, ["--args-stdin"], { stdin: '--plan "my plan.md"' })
  const { held } = await named.plan()
  expect(held).toMatchObject({ title: "Mine", check: { unplanned: [], apart: [{ path: "my plan.md" }] } })
  expect(held?.approvedAt).toBeUndefined()
  const without = await reviewed(repo, ["--plan", "none"])
  expect((await without.plan()).held).toBeUndefined()
  expect(without.view.revision).toBe(1)
  expect((await (await reviewed(repo, ["--plan", "~/Approved.md"])).plan()).held?.approvedAt).toBeGreaterThan(0)

  repo.write(".env", "KEY=1\n")
  const [missing, secret] = await Promise.all(["nope.md", ".env"].map((file) => repo.run(["review", "--plan", file])))
  expect(missing).toMatchObject({ exit: 1, stderr: expect.stringContaining("Plan file not found: nope.md") })
  expect(secret?.exit).toBe(1)
})
