import { execFileSync } from "node:child_process"
import { afterAll, describe, expect, test } from "vitest"
import { person } from "../../support/person.ts"
import { repository, withRepository } from "../../support/repository.ts"
import { lastingSandbox, sandbox } from "../../support/sandbox.ts"

const KEY = `-----BEGIN PRIVATE KEY-----\n${"A".repeat(64)}\n`
const SERVED = ["src/a.ts", ".github/ci.yml", "src/[id] é*.ts", "src/new.ts"]
const WITHHELD = [
  ...["../outside.ts", "src/../../outside.ts", "out.ts", "outFolder/outside.ts", "/", "", "src", "src/*", ":/src/a.ts"],
  ...["ignored.ts", "build/made.ts", "toIgnored.ts", ".git/config", ".GIT/config", "toGit"],
  ...[".env", "deploy/id_rsa", "new.pem", "toSecret.ts", "src/key.ts", "src/newKey.ts"],
  ...["big.txt", "picture.png", "gone.ts", "store/server/server.json"]
]

const box = withRepository(lastingSandbox({}, { dataDir: "root/store" }), {
  "docs/plan.md": "# Plan\n",
  "src/a.ts": "export const marker = 1\n",
  ".github/ci.yml": "marker\n",
  "src/[id] é*.ts": "use(marker)\n",
  "src/key.ts": `marker\n${KEY}`,
  ".gitignore": "ignored.ts\nbuild/\n",
  ".env": "marker\n",
  "deploy/id_rsa": "marker\n",
  "big.txt": `marker\n${"x\n".repeat(1_100_000)}`,
  "picture.png": "marker\0",
  "gone.ts": "marker\n",
  "out.ts": { symlink: "../outside.ts" },
  outFolder: { symlink: ".." },
  toGit: { symlink: ".git/config" },
  "toIgnored.ts": { symlink: "ignored.ts" },
  "toSecret.ts": { symlink: ".env" }
})
afterAll(box.dispose)
for (const name of ["../outside.ts", "ignored.ts", "build/made.ts", "new.pem", "src/new.ts"])
  box.write(name, "marker\n")
box.change({ "gone.ts": null, "src/newKey.ts": `marker\n${KEY}` })

describe.each([
  ["a code review", ["review"]],
  ["a document", ["annotate", "docs/plan.md"]]
])("the project around %s", (_, command) => {
  test("gives the files that git tracks or would track, and no others", async () => {
    const { call } = await person(await box.open([...command, "--no-wait"]))
    for (const path of SERVED) expect(await call("projectText", { path }), path).toContain("marker")
    const withheld = [...WITHHELD, `${box.root}/../outside.ts`, `${box.root}/.env`]
    for (const path of withheld)
      for (const name of ["projectText", "code"] as const)
        await expect(call(name, { path }), path).rejects.toMatchObject({ tag: "NotInProject" })
    expect(await call("lineCounts", { paths: [...SERVED, ...withheld] })).toEqual([
      ...SERVED.map(() => 1),
      ...withheld.map(() => null)
    ])

    const { root, files } = await call("projectFiles", {})
    expect(root).toBe(box.root)
    expect(files).toEqual(expect.arrayContaining(SERVED))
    expect(
      files.filter((path) => /^(\.git\/|to[A-Z]|out|build|store|ignored|gone|\.env|deploy|new\.pem)/.test(path))
    ).toEqual([])

    const { hits } = await call("occurrences", { word: "marker" })
    expect(hits[0]).toEqual({ path: "src/a.ts", line: 1, text: "export const marker = 1", isDefinition: true })
    expect(hits.map(({ path }) => path).sort()).toEqual(SERVED.toSorted())
  })
})

test("outside a repository, the project is the target's folder without what is hidden or ignored", async () => {
  const names = [
    "up.ts",
    "docs/a.ts",
    "docs/.hidden/b.ts",
    "docs/node_modules/c.ts",
    "docs/key.pem",
    "docs/inner/ignored.ts"
  ]
  const plain = sandbox({
    ...Object.fromEntries(names.map((name) => [name, "marker\n"])),
    "docs/plan.md": "# Plan\n",
    "docs/link.ts": { symlink: "../up.ts" },
    "docs/inner/.gitignore": "ignored.ts\n"
  })
  execFileSync("git", ["init", "--quiet", `${plain.root}/docs/inner`])
  const { call } = await person(await plain.open(["annotate", "docs/plan.md", "--no-wait"]))
  const paths = ["a.ts", "../up.ts", "link.ts", ".hidden/b.ts", "node_modules/c.ts", "key.pem", "inner/ignored.ts"]
  expect(await call("lineCounts", { paths })).toEqual([1, ...paths.slice(1).map(() => null)])
  expect((await call("occurrences", { word: "marker" })).hits.map(({ path }) => path)).toEqual(["a.ts"])
})

test("a code review gives each file as the compared revision has it", async () => {
  const repo = repository({ "a.ts": "a first\n", "b.ts": "b first\n", "old.ts": "moved\n" })
  repo.commit({ "a.ts": "a second\n", "old.ts": null, "new.ts": "moved\n" })
  repo.change({ "a.ts": "a third\n", "b.ts": "b third\n", "c.ts": "c third\n" })
  const { call } = await person(await repo.open(["review", "--diff-type", "last-commit", "--no-wait"]))
  expect((await call("projectFiles", {})).files.toSorted()).toEqual(["a.ts", "b.ts", "new.ts"])
  expect(await call("projectText", { path: "a.ts" })).toBe("a second\n")
  expect(await call("projectText", { path: "b.ts" })).toBe("b first\n")
  expect((await call("occurrences", { word: "third" })).hits).toEqual([])
})

test("a comment on a project's file follows it, and the file is no part of what is approved", async () => {
  const repo = repository({ "plan.md": "# Plan\n", "a.ts": "const one = 1\nconst two = 2\n" })
  const opened = await repo.open(["annotate", "plan.md", "--gate"])
  const reader = await person(opened)
  const { anchorPath: path, hash } = await reader.call("code", { path: "a.ts" })
  repo.change({ "a.ts": "// New\n\nconst one = 1\nconst two = 2\n" })
  const anchor = { type: "text" as const, path, hash, start: 14, end: 27, quote: "const two = 2", inProject: true }
  await reader.call("edit", { type: "saved", comment: { key: "k", kind: "comment", body: "Why two?", anchor } })
  expect(await reader.approve()).toMatchObject({ revision: 1, concluded: true, documents: [{ path: opened.target }] })
  const { stdout } = await opened.done
  expect(stdout).toContain(`## ${repo.root}/a.ts\n\n### 1. Comment (line 4)`)
  expect(stdout).toMatch(/const two = 2\n```\n\n> Why two\?/)
})
