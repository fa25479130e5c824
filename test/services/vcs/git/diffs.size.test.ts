import { chmodSync, readFileSync, truncateSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { sortUntracked } from "../../../../src/services/vcs/git/untrackedFiles.ts"
import { shown } from "../../../layers/diffs.ts"
import { numbered, repository } from "../../../support/repository.ts"

it("makes stubs of what is too big to show, and marks what is generated", async () => {
  const box = repository({ ".gitattributes": "gen/** linguist-generated\nyarn.lock -diff\n", grown: "small\n" })
  box.change({
    "dump.sql": "",
    grown: "line\n".repeat(1_100_000),
    "app.min.js": "x;".repeat(5000),
    long: numbered("line", 6000),
    "gen/api.ts": "1\n",
    "yarn.lock": "1\n"
  })
  truncateSync(join(box.root, "dump.sql"), 200_000_000)
  // Git would fail on it if it were read.
  chmodSync(join(box.root, "dump.sql"), 0)
  expect((await shown(box, "since-base", { variables: box.gitWithoutPrivilege() })).byPath).toMatchObject({
    "dump.sql": { stub: { reason: "huge", bytes: 200_000_000 }, patch: "" },
    grown: { stub: { reason: "huge", bytes: 5_500_000 }, patch: "" },
    "app.min.js": { stub: { reason: "minified" }, additions: 1 },
    long: { stub: { reason: "large" }, additions: 6000 },
    "gen/api.ts": { generated: true, additions: 1 },
    "yarn.lock": { generated: true, additions: 1 }
  })
})

it("lists 2,000 untracked files with as many processes as one", async () => {
  const box = repository({})
  const variables = box.gitBehind('echo >> "$HOME/calls"; exec')
  const count = async () => {
    const calls = box.write("~/calls", "")
    const { files } = await shown(box, "since-base", { variables })
    return [files.length, readFileSync(calls).length]
  }
  box.write("data/0.json", "[0]\n")
  const [, forOne] = await count()
  for (let n = 1; n < 2000; n++) box.write(`data/${n}.json`, `[${n}]\n`)
  expect(await count()).toEqual([2000, forOne])
})

it("refuses a diff that is over the limit", async () => {
  const box = repository({})
  const line = `${"x".repeat(999)}\n`
  box.commit(Object.fromEntries(Array.from({ length: 11 }, (_, n) => [`${n}.txt`, line.repeat(5000)])))
  await expect(shown(box, "last-commit")).rejects.toThrow("too large to review (max 50MB)")
})

it("neither reads nor lists the tracked files that did not change", async () => {
  const box = repository({ changed: "1\n", kept: "kept\n" })
  // Its times are old and in the index, so git has no cause to open it, and would fail if it did.
  utimesSync(join(box.root, "kept"), 1, 1)
  box.git("config", "core.trustCtime", "false")
  box.git("update-index", "--refresh")
  chmodSync(join(box.root, "kept"), 0o200)
  box.change({ changed: "2\n", new: "3\n" })
  const { listed } = await shown(box, "since-base", { variables: box.gitWithoutPrivilege() })
  expect(listed).toEqual(["modified changed", "added new"])
})

it("lists the largest untracked files unread once they hold too much together", () => {
  const box = repository()
  const names = ["a", "b", "c", "d", "e", "small"]
  for (const [n, name] of names.entries()) truncateSync(box.write(name, ""), name === "small" ? 1 : 5_000_000 - n)
  expect(sortUntracked(box.root, names)).toMatchObject({
    readable: ["small", "e", "d", "c", "b"],
    stubs: [{ path: "a", stub: { reason: "unavailable", bytes: 5_000_000 } }]
  })
})
