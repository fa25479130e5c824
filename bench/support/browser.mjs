import { execFileSync } from "node:child_process"
import { setTimeout as pause } from "node:timers/promises"
import { chromium } from "playwright-core"

/** What a page must show for its clock to stop. */
export const MARK = "Harbourlight"

let launched

export const closeBrowser = async () => (await launched)?.close()

/** Runs in the page, and notes when the mark is first painted and when the last click came. */
const keepTimes = (mark) => {
  const now = () => performance.timeOrigin + performance.now()
  addEventListener("click", () => Object.assign(window, { clickedAt: now() }), { capture: true })
  const isOnScreen = () => {
    const query = `//body//*[not(self::script)][text()[contains(., "${mark}")]]`
    const holders = document.evaluate(query, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE)
    return Array.from({ length: holders.snapshotLength }, (_, index) => holders.snapshotItem(index)).some(
      (holder) => holder.checkVisibility({ opacityProperty: true }) && holder.getBoundingClientRect().top < innerHeight
    )
  }
  window.paintedAt = new Promise((resolve) => {
    // A frame is painted after its callbacks and before the next task.
    const look = () => requestAnimationFrame(() => (isOnScreen() ? setTimeout(() => resolve(now())) : look()))
    look()
  })
}

/** Starts Node with these arguments, and follows its link in a tab with an empty cache until the mark shows. */
export const showPage = async (workspace, args) => {
  // Headless Chromium would otherwise imitate a graphics card, at a cost that no person's browser has.
  launched ??= chromium.launch({
    args: ["--disable-gpu"],
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim()
  })
  const page = await (await launched).newPage({ viewport: { width: 1440, height: 900 } })
  workspace.onEnd(() => page.close())
  await page.addInitScript(keepTimes, MARK)
  // The tab's own start-up is not ours to time.
  await pause(400)
  const command = workspace.start(args)
  await page.goto(await command.link(), { waitUntil: "commit" })
  const paintedAt = await (await page.waitForFunction(() => window.paintedAt)).jsonValue()
  await page.waitForLoadState()
  return { page, command, millis: paintedAt - command.startedAt }
}
