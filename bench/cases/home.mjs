// The home with thousands of reviews: opening it, searching it, and leaving it open.
import { setTimeout as pause } from "node:timers/promises"
import { MARK, showPage } from "../support/browser.mjs"
import { cpuMillisOf, serverPid } from "../support/server.mjs"
import { storeReviews } from "../support/store.mjs"
import { now, PLANNOTATOR } from "../support/workspace.mjs"

const showHome = async (workspace, count) => {
  workspace.write("first.md", "# First\n")
  await workspace.start([PLANNOTATOR, "annotate", "first.md", "--no-wait", "--browser", "none", "--title", MARK]).exit()
  await storeReviews(workspace, count - 1)
  return showPage(workspace, [PLANNOTATOR, "archive"])
}

const homeCase = (name, read) => {
  const among = (count) => async (workspace) => read(await showHome(workspace, count), workspace)
  return { name, unit: "ms", baseline: { name: "ten reviews", measure: among(10) }, measure: among(2000) }
}

/** Runs in the page, and gives the longest time from a keystroke to its paint. */
const slowestKeystroke = async () => {
  const box = document.querySelector("input")
  const times = []
  for (const value of ["o", "ot", "oth", "othx", "oth", ""]) {
    const start = performance.now()
    Object.assign(box, { value }).dispatchEvent(new Event("input"))
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))
    times.push(performance.now() - start)
  }
  return Math.max(...times)
}

export default [
  homeCase("home-2000-cold", ({ millis }) => millis),
  homeCase("home-2000-again", async ({ page }) => {
    const start = now()
    await page.reload()
    return (await page.evaluate(() => window.paintedAt)) - start
  }),
  homeCase("home-2000-search", ({ page }) => page.evaluate(slowestKeystroke)),
  homeCase("home-2000-server-cpu-in-5-s", async (_, workspace) => {
    await pause(2000)
    const before = cpuMillisOf(serverPid(workspace))
    await pause(5000)
    return cpuMillisOf(serverPid(workspace)) - before
  })
]
