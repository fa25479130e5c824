import { execFileSync } from "node:child_process"
import { setTimeout as pause } from "node:timers/promises"
import { chromium } from "playwright-core"

/** What a page must show for its clock to stop. */
export const MARK = "Harbourlight"

/** With this option the clock runs on until a comment box has opened. */
export const USABLE = { untilUsable: true }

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

/** Runs in the page. From the first paint on, it asks for a comment box on every frame, and notes when one is there. */
const askForBox = () => {
  const ask = (resolve) => {
    if (document.querySelector('[aria-label="Comment text"]'))
      return resolve(performance.timeOrigin + performance.now())
    const named = (button) => (button.ariaLabel ?? button.textContent).trim() === "General comment"
    Array.from(document.querySelectorAll("button")).find(named)?.click()
    requestAnimationFrame(() => ask(resolve))
  }
  window.usableAt = window.paintedAt.then(() => new Promise(ask))
}

/** Starts Node with these arguments, and follows its link in a tab with an empty cache until the mark shows. */
export const showPage = async (workspace, args, { untilUsable = false } = {}) => {
  // Headless Chromium would otherwise imitate a graphics card, at a cost that no person's browser has.
  launched ??= chromium.launch({
    args: ["--disable-gpu"],
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim()
  })
  const page = await (await launched).newPage({ viewport: { width: 1440, height: 900 } })
  workspace.onEnd(() => page.close())
  await page.addInitScript(`(${keepTimes})("${MARK}");${untilUsable ? `(${askForBox})()` : ""}`)
  // The tab's own start-up is not ours to time.
  await pause(400)
  const command = workspace.start(args)
  await page.goto(await command.link(), { waitUntil: "commit" })
  const readyAt = await (await page.waitForFunction(() => window.usableAt ?? window.paintedAt)).jsonValue()
  await page.waitForLoadState()
  return { page, command, millis: readyAt - command.startedAt }
}

/** About as long as a finger holds a mouse's button down. */
const PRESS_MILLIS = 70

/** The time from the end of a click until the code view shows the lines that it names. */
export const clickUntilCode = async (target) => {
  const page = target.page()
  await page.evaluate(() => {
    window.codeAt = new Promise((resolve) => {
      const shown = () => resolve(performance.timeOrigin + performance.now())
      const look = () =>
        requestAnimationFrame(() => (document.querySelector(".code-view .named") ? setTimeout(shown) : look()))
      look()
    })
  })
  await target.click({ delay: PRESS_MILLIS })
  return page.evaluate(async () => (await window.codeAt) - window.clickedAt)
}
