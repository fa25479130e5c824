import { spawnSync } from "node:child_process"
import { join } from "node:path"
import { expect, test } from "vitest"
import { expectFailure } from "../../support/commands.ts"
import { DIST, sandbox } from "../../support/sandbox.ts"

test.each([
  ["last --stdin", "too large to annotate (max 2MB)"],
  ["review --patch-file -", "larger than 50 MB"],
  ["review --patch-file /dev/stdin", "larger than 50 MB"],
  ["annotate --args-stdin", "reads up to 1MB"],
  ["review --args-stdin", "reads up to 1MB"],
  ["", "reads up to 64MB"]
])("`%s` stops reading an input that never ends, and names its limit", (words, limit) => {
  const box = sandbox()
  const command = [process.execPath, join(DIST, "plannotator.cjs")]
  const { status, stdout, stderr } = spawnSync("sh", ["-c", `yes | "$@" ${words}`, "sh", ...command], {
    cwd: box.root,
    env: { PATH: process.env.PATH, HOME: box.home, PLANNOTATOR_DATA_DIR: box.dataDir },
    encoding: "utf8"
  })
  expectFailure({ exit: status, stdout, stderr }, 1, limit)
  expect(stderr).not.toContain("UTF")
})

test("a book given as a slash command's text is refused before any word is looked for", async () => {
  const stdin = Array.from({ length: 50_000 }, (_, n) => `word${n}`).join(" ")
  expectFailure(await sandbox().run(["annotate", "--args-stdin"], { stdin }), 1, "more than 5000 words")
})
