import { execFileSync } from "node:child_process"
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { startServer } from "./pages.mjs"
import { dataDirOf } from "./server.mjs"
import { PLANNOTATOR } from "./workspace.mjs"

/** Leaves this many undecided reviews in the store, and no server. */
export const storeReviews = async (workspace, count) => {
  await startServer(workspace)
  const reviews = join(dataDirOf(workspace), "reviews")
  const first = readdirSync(reviews).find((name) => name.startsWith("pn-"))
  const log = readFileSync(join(reviews, first, "log.jsonl"), "utf8")
  for (let n = 1; n < count; n++) {
    const id = `pn-${n.toString(16).padStart(6, "0")}`
    cpSync(join(reviews, first), join(reviews, id), { recursive: true })
    writeFileSync(join(reviews, id, "log.jsonl"), log.replace(first, id))
  }
  await workspace.start([PLANNOTATOR, "stop"]).exit()
  // The copies' own writes are not ours to time.
  execFileSync("sync")
}
