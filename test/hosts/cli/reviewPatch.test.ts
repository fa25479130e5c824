import { execFileSync } from "node:child_process"
import { truncateSync } from "node:fs"
import { writeFile } from "node:fs/promises"
import { join } from "node:path"
import { expect, test } from "vitest"
import { codeReviewer } from "../../support/codeReviewer.ts"
import { sandbox } from "../../support/sandbox.ts"

const PATCH = "--- a/src/a.ts\n+++ b/src/a.ts\n@@ -40,2 +40,2 @@\n keep\n-before\n+after\n"
const PULL = "https://github.com/acme/shop/pull/7"
const withoutPrograms = { env: { PATH: "/nonexistent" } }

test("a patch file is reviewed with no git, and saving it again continues the review", async () => {
  const box = sandbox({ "my fix.patch": PATCH }, withoutPrograms)
  const first = await codeReviewer(box, ["--patch-file", "my fix.patch"])
  await first.commentOn("src/a.ts", "after", "Name it better")
  // As Windows PowerShell saves it.
  const again = PATCH.replace("+40,2 @@", "+40,3 @@\n+import").replaceAll("\n", "\r\n")
  box.write("my fix.patch", Buffer.from(`\ufeff${again}`, "utf16le"))
  const second = await codeReviewer(box, ["--args-stdin"], { stdin: '--patch-file "./my fix.patch"' })
  expect(second.opened.id).toBe(first.opened.id)
  await second.send()
  const { exit, stdout } = await second.opened.done
  expect(exit).toBe(0)
  expect(stdout).toContain(`Reviewed: ${join(box.root, "my fix.patch")}\nCompared: The patch my fix.patch\n`)
  expect(stdout).toMatch(/## src\/a\.ts\n.*line 42\b.*\nafter\n.*Name it better/s)
})

test("a patch on stdin or in a named pipe is always a new review", async () => {
  const box = sandbox()
  const first = await codeReviewer(box, ["--patch-file", "-", "--json"], { stdin: PATCH })
  execFileSync("mkfifo", [join(box.root, "pipe")])
  const [second] = await Promise.all([
    codeReviewer(box, ["--patch-file", "pipe"]),
    writeFile(join(box.root, "pipe"), PATCH)
  ])
  expect(second.opened.id).not.toBe(first.opened.id)
  expect(await second.changes()).toEqual(await first.changes())
  await first.commentOn("src/a.ts", "before", "Was right", "old")
  await first.send()
  expect(JSON.parse((await first.opened.done).stdout)).toMatchObject({
    decision: "annotated",
    message: expect.stringMatching(/Compared: A piped patch\n.*line 41\b.*\nbefore\n/s)
  })
})

test.each([
  ["--patch-file gone", /^Failed to read patch file: .*gone: no such file/],
  ["--patch-file .", /^Failed to read patch file: .*directory/],
  ["--patch-file -", /^Failed to read patch file: it is empty/],
  ["--patch-file cut", /^Failed to read patch file: line 3: .*cut short/],
  ["--patch-file wide", /^Failed to read patch file: this is not UTF-8/],
  ["--patch-file vast", /^Failed to read patch file: it is larger than 50 MB/],
  ["--patch-file cut --base main", /^--patch-file cannot be combined with --base/],
  ["--patch-file cut ./", /^--patch-file cannot be combined with a directory/],
  [`--patch-file cut ${PULL}`, /^--patch-file cannot be combined with a PR\/MR URL/],
  [`${PULL} --diff-type staged`, /^--diff-type and a PR\/MR URL are mutually exclusive/],
  ["https://github.com/acme/shop/issues/7", /^Invalid PR\/MR URL: https:\/\/github.com\/acme\/shop\/issues\/7\n/]
])("review %s is one error, and starts no server", async (args, message) => {
  const files = { cut: PATCH.replace("+after\n", ""), wide: Buffer.from(PATCH, "utf16le") }
  const box = sandbox(files, withoutPrograms)
  truncateSync(box.write("vast", ""), 2 ** 30)
  const result = await box.run(["review", ...args.split(" ")])
  expect(result).toEqual({ exit: 1, stdout: "", stderr: expect.stringMatching(message) })
  expect(box.hasServer()).toBe(false)
})

test("a patch file that is rewritten is shown before Approve, and fails an approval that it outdates", async () => {
  const box = sandbox({ "fix.patch": `Only in old: gone.txt\n${PATCH}` })
  const reviewer = await codeReviewer(box, ["--patch-file", "fix.patch"])
  await reviewer.commentOn("src/a.ts", "after", "Fine")
  expect(await reviewer.copy()).toMatch(/^Notice: .*gone\.txt/m)
  box.write("fix.patch", PATCH.replace("+after", "+unseen"))
  expect((await reviewer.call("disk", { stamp: "" }))?.changes).toEqual([{ path: "src/a.ts", what: "edited" }])
  await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
  box.write("fix.patch", "")
  await reviewer.reload()
  await expect(reviewer.approve()).rejects.toThrow("it is empty")
  box.write("fix.patch", PATCH.replace("+after", "+unseen"))
  await reviewer.approve()
  expect((await reviewer.opened.done).stdout).toContain("Approved with Notes")
  box.write("fix.patch", PATCH)
  expect(await box.run(["wait", reviewer.opened.id])).toMatchObject({
    exit: 1,
    stdout: "",
    stderr: expect.stringContaining("src/a.ts changed afterwards")
  })
})
