import { chmodSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { shown } from "../../../layers/diffs.ts"
import { numbered, repository } from "../../../support/repository.ts"

it("shows every kind of change", async () => {
  const box = repository({
    moved: numbered("moved"),
    source: numbered("source"),
    gone: "gone\n",
    script: "run\n",
    touched: "same\n",
    "image.png": Buffer.from([0, 1, 2]),
    link: { symlink: "gone" },
    retyped: "text\n",
    forgotten: "kept\n",
    ".gitignore": "ignored\n"
  })
  box.change({
    moved: null,
    "new/place": numbered("moved"),
    source: `${numbered("source")}more\n`,
    copy: numbered("source"),
    gone: null,
    "image.png": Buffer.from([0, 1, 2, 3]),
    link: { symlink: "script" },
    retyped: { symlink: "script" },
    empty: "",
    ignored: "x",
    "latin1.txt": Buffer.from("caf\xe9\n", "latin1")
  })
  chmodSync(join(box.root, "script"), 0o755)
  utimesSync(join(box.root, "touched"), 1, 1)
  box.git("rm", "--cached", "forgotten")
  const { files, texts, notices } = await shown(box)
  expect(files).toMatchObject([
    { path: "copy", status: "copied", oldPath: "source" },
    { path: "empty", status: "added", untracked: true, patch: "" },
    { path: "gone", status: "deleted", deletions: 1 },
    { path: "image.png", stub: { reason: "binary", bytes: 4 } },
    { path: "latin1.txt", additions: 1 },
    { path: "link", newMode: "120000" },
    { path: "new/place", status: "renamed", oldPath: "moved" },
    { path: "retyped", status: "modified", oldMode: "100644", newMode: "120000" },
    { path: "script", oldMode: "100644", newMode: "100755" },
    { path: "source", additions: 1, deletions: 0 }
  ])
  expect(notices).toEqual([expect.stringMatching(/^Not UTF-8.*latin1\.txt$/)])
  expect(await texts()).toMatchObject({
    link: ["gone", "script"],
    retyped: ["text\n", "script"],
    "new/place": [numbered("moved"), numbered("moved")]
  })
})

it.runIf(process.platform === "linux")("keeps apart names that are not UTF-8", async () => {
  const box = repository({})
  for (const name of ["caf\xe8", "caf\xe9"]) writeFileSync(Buffer.from(`${box.root}/${name}`, "latin1"), "x\n")
  expect((await shown(box)).listed).toEqual(["added caf\\350", "added caf\\351"])
})

it("depends on neither settings nor the subfolder, and changes nothing", async () => {
  const text = `${numbered("a", 9)}\n${numbered("b", 9)}`
  const box = repository({ "설계 문서/개요.md": text, "src/a.ts": text, moved: numbered("moved") })
  box.change({
    "설계 문서/개요.md": text.replace("a 8", "x"),
    "src/a.ts": `1\n${text}2\n`,
    moved: null,
    "new.ts": numbered("moved")
  })
  box.git("add", "설계 문서")
  const plain = await shown(box)
  expect(plain.listed).toEqual(["renamed new.ts", "modified src/a.ts", "modified 설계 문서/개요.md"])

  const hook = box.write("~/hooks/post-index-change", `#!/bin/sh\ntouch ${box.root}/.git/ran\n`)
  chmodSync(hook, 0o755)
  box.write("~/attributes", "*.ts diff=upper\n*.md -diff\n")
  box.write("~/order", "src/*\n")
  const settings = `diff.noprefix=true diff.mnemonicPrefix=true color.ui=always diff.external=false diff.relative=true diff.context=0
    diff.interHunkContext=50 diff.algorithm=patience diff.renames=false diff.renameLimit=1 diff.suppressBlankEmpty=true
    diff.orderFile=~/order diff.upper.textconv=rev diff.upper.command=false core.attributesFile=~/attributes core.quotePath=false
    core.abbrev=4 core.bigFileThreshold=1 core.splitIndex=true core.ignoreStat=true core.hooksPath=~/hooks core.fsmonitor=${hook}
    status.showUntrackedFiles=no`
  for (const setting of settings.split(/\s+/)) box.git("config", "--file", "../home/.gitconfig", ...setting.split("="))
  const state = () =>
    readdirSync(box.root, { recursive: true }).map((name) => [name, statSync(join(box.root, String(name))).mtimeMs])
  const before = state()
  const variables = { GIT_DIFF_OPTS: "-u0", GIT_EXTERNAL_DIFF: "false", GIT_INDEX_FILE: "none", GIT_DIR: "none" }
  expect((await shown(box, "since-base", { folder: "src", variables })).files).toEqual(plain.files)
  expect(state()).toEqual(before)
})

it.each(["uncommitted", "staged", "last-commit"] as const)(
  "shows text that attributes call binary: %s",
  async (type) => {
    const box = repository({ ".gitattributes": "* binary\n", "[a].ts": "1\n", old: numbered("line"), "a.png": "\0a" })
    box.change({ "[a].ts": "2\n", old: null, 새: `${numbered("line")}more\n`, "a.png": "\0b" })
    if (type === "staged") box.git("add", "--all")
    if (type === "last-commit") box.commit()
    expect((await shown(box, type)).files).toMatchObject([
      { path: "[a].ts", patch: "@@ -1 +1 @@\n-1\n+2\n", stub: undefined },
      { path: "a.png", patch: "", stub: { reason: "binary", bytes: 2 } },
      { path: "새", oldPath: "old", additions: 1, deletions: 0 }
    ])
  }
)

it("takes a file that is only intended to be added for unstaged", async () => {
  const box = repository({})
  box.change({ later: "1\n" })
  box.git("add", "--intent-to-add", "later")
  expect((await shown(box, "staged")).listed).toEqual([])
  for (const type of ["unstaged", "uncommitted"] as const)
    expect((await shown(box, type)).files).toMatchObject([{ path: "later", status: "added", additions: 1 }])
})

it("shows a file that became a folder, and the reverse", async () => {
  const box = repository({ a: "1\n", "b/c": "2\n" })
  box.change({ a: null, "a/d": "3\n", b: "4\n" })
  for (const type of ["unstaged", "uncommitted"] as const)
    expect((await shown(box, type)).listed).toEqual(["deleted a", "added a/d", "added b", "deleted b/c"])
})

it("takes nothing outside a sparse checkout for deleted", async () => {
  const box = repository({ "in/a": "1\n", "out/b": "2\n" })
  box.git("sparse-checkout", "set", "--sparse-index", "in")
  box.change({ "in/a": "3\n", "in/new": "4\n" })
  expect((await shown(box)).listed).toEqual(["modified in/a", "added in/new"])
})

it("names a folder or a file that git cannot read", async () => {
  const box = repository({})
  box.change({ "closed/a": "1\n" })
  chmodSync(join(box.root, "closed"), 0)
  const options = { variables: box.gitWithoutPrivilege() }
  const { notices } = await shown(box, "since-base", options).finally(() => chmodSync(join(box.root, "closed"), 0o700))
  expect(notices).toEqual([expect.stringMatching(/could not open.*: closed\/$/)])
  chmodSync(join(box.root, "closed/a"), 0)
  await expect(shown(box, "since-base", options)).rejects.toThrow(/closed\/a.*Permission denied/)
})

it("shows line ends as git would commit them", async () => {
  const box = repository({ ".gitattributes": "*.txt text\n", "a.txt": "one\ntwo\n", "b.txt": "same\n" })
  box.change({ "a.txt": "one\r\n2\r\n", "b.txt": "same\r\n", "c.txt": "new\r\n", "d.bat": "new\r\n" })
  expect((await shown(box)).files.map(({ patch }) => patch)).toEqual([
    "@@ -1,2 +1,2 @@\n one\n-two\n+2\n",
    "@@ -0,0 +1 @@\n+new\n",
    "@@ -0,0 +1 @@\n+new\r\n"
  ])
})
