// Opening a code review with no server running, up to an open comment box, and what the server then holds.

import { USABLE } from "../support/browser.mjs"
import { showDiff } from "../support/diffs.mjs"
import { BARE_PAGE, showDocument } from "../support/pages.mjs"
import { megabytesOf, serverPid } from "../support/server.mjs"

const opening = (changed, others) => async (workspace) => (await showDiff(workspace, changed, others, USABLE)).millis

/** The server's peak resident size, once the page has had it look at the disk again. */
const peakMemory = (show) => async (workspace) => {
  const { page } = await show(workspace)
  await page.waitForResponse(/\/disk$/)
  return megabytesOf(serverPid(workspace), "VmHWM")
}

const memoryCase = (name, changed, others) => ({
  name,
  unit: "MB",
  baseline: { name: "the server of a 20 KB document", measure: peakMemory((space) => showDocument(space, 20_000)) },
  measure: peakMemory((workspace) => showDiff(workspace, changed, others))
})

export default [
  { name: "diff-10-cold", unit: "ms", baseline: BARE_PAGE, measure: opening(10) },
  { name: "diff-1000-cold", unit: "ms", baseline: BARE_PAGE, measure: opening(1000) },
  {
    name: "diff-1-of-30000-cold",
    unit: "ms",
    baseline: { name: "a repository of that one file", measure: opening(1) },
    measure: opening(1, { unchanged: 30_000 })
  },
  { name: "diff-2000-untracked-cold", unit: "ms", baseline: BARE_PAGE, measure: opening(1, { untracked: 2000 }) },
  memoryCase("diff-1000-server-memory", 1000),
  memoryCase("diff-2000-untracked-server-memory", 1, { untracked: 2000 })
]
