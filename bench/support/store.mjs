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

/** The workspace's only review: its log's file and events, and its link on the running server. */
export const storedReview = (workspace) => {
  const dataDir = dataDirOf(workspace)
  const id = readdirSync(join(dataDir, "reviews")).find((name) => name.startsWith("pn-"))
  const log = join(dataDir, "reviews", id, "log.jsonl")
  const [{ secret }, ...records] = readFileSync(log, "utf8").trimEnd().split("\n").map(JSON.parse)
  const { port } = JSON.parse(readFileSync(join(dataDir, "server/server.json"), "utf8"))
  return { log, link: `http://127.0.0.1:${port}/r/${id}/${secret}/`, events: records.flatMap(({ events }) => events) }
}

/** Makes one of the page's calls. */
export const callPage = async (link, name, input) => {
  const headers = { origin: new URL(link).origin }
  const response = await fetch(`${link}api/${name}`, { method: "POST", headers, body: JSON.stringify(input) })
  if (!response.ok) throw new Error(`${name}: ${await response.text()}`)
  return (await response.json()).ok
}
