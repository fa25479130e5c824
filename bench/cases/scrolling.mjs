// Scrolling through a code review must be nearly as smooth as through a page with the same rows and no script.
import { showDiff } from "../support/diffs.mjs"

const FRAMES = 240
const PIXELS_A_FRAME = 60
/** Enough for the distance that is scrolled. More would only slow the baseline down. */
const STATIC_FILES = 25

/** Runs in the page, and gives the time that 95 frames in 100 stay within. */
const scroll = async ([frames, pixels]) => {
  const times = []
  let before = await new Promise(requestAnimationFrame)
  while (times.length < frames) {
    scrollBy(0, pixels)
    const now = await new Promise(requestAnimationFrame)
    times.push(now - before)
    before = now
  }
  return times.sort((a, b) => a - b)[Math.floor(frames * 0.95)]
}

/** Opening has its own cases, so this one starts when the first screen has its colours. */
const coloured = async (workspace, count) => {
  const { page } = await showDiff(workspace, count)
  await page.locator(".file").first().locator("[data-side=new] .code > :not(.word)").first().waitFor()
  return page
}

const scrollingThrough = (count) => async (workspace) =>
  (await coloured(workspace, count)).evaluate(scroll, [FRAMES, PIXELS_A_FRAME])

/** Runs in the page. The files are all alike, so copies of the first stand for the rest. */
const withoutScripts = (count) => {
  const copy = document.documentElement.cloneNode(true)
  for (const script of copy.querySelectorAll("script, link")) script.remove()
  copy.querySelector("article").innerHTML = copy.querySelector(".file").outerHTML.repeat(count)
  return `<!doctype html>${copy.outerHTML}`
}

const scrollingStaticCopy = (count) => async (workspace) => {
  const page = await coloured(workspace, count)
  const html = await page.evaluate(withoutScripts, STATIC_FILES)
  await page.goto("about:blank")
  await page.setContent(html)
  return page.evaluate(scroll, [FRAMES, PIXELS_A_FRAME])
}

export default [25, 1000].map((count) => ({
  name: `diff-${count}-scroll-frame`,
  unit: "ms",
  baseline: { name: "a static page with the same rows", measure: scrollingStaticCopy(count) },
  measure: scrollingThrough(count)
}))
