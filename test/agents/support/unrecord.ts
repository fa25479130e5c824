import { execFileSync } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { end, type Sandbox } from "../../support/sandbox.ts"
import { listeners } from "./hostEnvironment.ts"

const rewrite = (file: string, change: (text: string) => string) =>
  writeFileSync(file, change(readFileSync(file, "utf8")))

/** Leaves the store and the plugin's memory as if the host had been killed right after it took the first verdict. */
export const unrecord = async (box: Sandbox, review: string) => {
  // A listener that outlived its host would start the server again, and it would read the log too early.
  for (const pid of listeners(box)) end(pid)
  await expect.poll(() => listeners(box)).toEqual([])
  await box.killServer()
  rewrite(join(box.dataDir, "reviews", review, "log.jsonl"), (log) => log.replace(/^.*"type":"collected".*\n/m, ""))
  const offer = JSON.stringify({ receipt: { review, verdicts: [1] }, turnsBefore: 0 })
  const memory = execFileSync("grep", ["-rlF", "--include=*.json", `"${review}-1"`, box.home], { encoding: "utf8" })
  rewrite(memory.trim(), (text) => text.replace(new RegExp(`"${review}-1"[^}]*`), `],"offers":[${offer}]`))
  await box.run(["sessions"])
}
