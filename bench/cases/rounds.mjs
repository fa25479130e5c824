// What a round that changes one line adds to the store, and what the fortieth such round then costs to read.
import { appendFileSync, readdirSync, statSync } from "node:fs"
import { join } from "node:path"
import { makeRepository } from "../support/diffs.mjs"
import { cpuMillisOf, dataDirOf, serverPid } from "../support/server.mjs"
import { callPage, storedReview } from "../support/store.mjs"
import { PLANNOTATOR } from "../support/workspace.mjs"

const run = (workspace, ...args) => workspace.start([PLANNOTATOR, ...args]).exit()

const round = (workspace, file) => {
  appendFileSync(join(workspace.root, `src/file${file}.ts`), "export {}\n")
  return run(workspace, "review", "--no-wait", "--browser", "none")
}

const kilobytesStored = (workspace) => {
  const reviews = join(dataDirOf(workspace), "reviews")
  const names = readdirSync(reviews, { recursive: true })
  return names.reduce((sum, name) => sum + statSync(join(reviews, name)).blocks / 2, 0)
}

const firstRound = (files) => async (workspace) => {
  makeRepository(workspace, files)
  await round(workspace, 0)
  return kilobytesStored(workspace)
}

const diskCase = (files) => ({
  name: `round-of-${files}-files-disk`,
  unit: "KB",
  baseline: { name: "the first round", measure: firstRound(files) },
  measure: async (workspace) => {
    const before = await firstRound(files)(workspace)
    await round(workspace, 5)
    return kilobytesStored(workspace) - before
  }
})

/** The CPU time that a new server takes to serve the diff's list of files. */
const readingAfter = (rounds) => async (workspace) => {
  makeRepository(workspace, 1000)
  for (let n = 0; n < rounds; n++) await round(workspace, n * 7)
  await run(workspace, "stop")
  await run(workspace, "sessions")
  const { link, events } = storedReview(workspace)
  const { snapshot } = events.findLast(({ type }) => type === "compared")
  const before = cpuMillisOf(serverPid(workspace))
  await callPage(link, "changes", { snapshot })
  return cpuMillisOf(serverPid(workspace)) - before
}

export default [
  diskCase(1000),
  diskCase(10_000),
  {
    name: "round-40-read",
    unit: "ms",
    baseline: { name: "round 1", measure: readingAfter(1) },
    measure: readingAfter(40)
  }
]
