// A server that holds one undecided review with no tab open, and one that holds thousands.
import { setTimeout as pause } from "node:timers/promises"
import { showBarePage, showDocument, startServer } from "../support/pages.mjs"
import { cpuMillisOf, megabytesOf, serverPid } from "../support/server.mjs"
import { storeReviews } from "../support/store.mjs"

const idleCase = (name, unit, read) => ({
  name,
  unit,
  baseline: {
    name: "a bare Node server",
    measure: async (workspace) => {
      const { page, command } = await showBarePage(workspace)
      await page.close()
      return read(command.pid)
    }
  },
  measure: async (workspace) => {
    await startServer(workspace)
    return read(serverPid(workspace))
  }
})

const cpuInFiveSeconds = async (pid) => {
  await pause(1000)
  const before = cpuMillisOf(pid)
  await pause(5000)
  return cpuMillisOf(pid) - before
}

const openingAmong = (count) => async (workspace) => {
  await storeReviews(workspace, count)
  return (await showDocument(workspace, 20_000)).millis
}

export default [
  idleCase("idle-server-memory", "MB", (pid) => megabytesOf(pid, "VmRSS")),
  idleCase("idle-server-cpu-in-5-s", "ms", cpuInFiveSeconds),
  {
    name: "open-among-2000-cold",
    unit: "ms",
    baseline: { name: "one stored review", measure: openingAmong(1) },
    measure: openingAmong(2000)
  }
]
