import { once } from "node:events"
import { mkdtempSync, rmSync } from "node:fs"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest"
import type { Engine, Launch, Point } from "./engine.ts"

type Where = "page" | "frame"

/** Runs in the browser. Gives the box of the first `text` in a matching element, or of the element, once in view. */
const boxOf = (selector: string, text: string) => {
  const element = [...document.querySelectorAll(selector)].find((one) => one.textContent.includes(text))
  if (!element) return null
  const edge = element.getBoundingClientRect().top
  if (edge < 0 || edge > innerHeight - 40) element.scrollIntoView({ block: "center" })
  const range = new Range()
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
  const start = element.textContent.indexOf(text)
  for (let at = 0; text && walker.nextNode(); at += walker.currentNode.textContent.length) {
    const { length } = walker.currentNode.textContent
    if (at <= start && start < at + length) range.setStart(walker.currentNode, start - at)
    if (at < start + text.length && start + text.length <= at + length)
      range.setEnd(walker.currentNode, start + text.length - at)
  }
  const { left, right, top, bottom } = (text ? range : element).getBoundingClientRect()
  return { left, right, top, bottom }
}

/** Starts a browser for the tests of this block, and gives what a person does with it. */
export const readerWith = (launch: Launch) => {
  const home = mkdtempSync(join(tmpdir(), "pn-engine-"))
  // Whatever the browser's settings do not silence ends here, so nothing leaves the machine.
  const deadEnd = createServer((_, response) => response.writeHead(403).end())
  let engine: Engine

  beforeAll(async () => {
    await once(deadEnd.listen(0, "127.0.0.1"), "listening")
    engine = await launch({ home, proxyPort: (deadEnd.address() as AddressInfo).port })
  })
  afterAll(async () => {
    await engine?.close()
    deadEnd.close()
    rmSync(home, { recursive: true, force: true, maxRetries: 3 })
  })

  const inside =
    (where: Where) =>
    <Args extends Array<unknown>, Result>(script: (...args: Args) => Result, ...args: Args) =>
      engine.evaluate(`(${script})(...${JSON.stringify(args)})`, where) as Promise<Awaited<Result>>
  const [inPage, inFrame] = [inside("page"), inside("frame")]

  afterEach(async () => expect(await inPage(() => Reflect.get(window, "uncaught") ?? [])).toEqual([]))

  const find = async (selector: string, text = "", where: Where = "page") => {
    const box = await vi.waitFor(async () => {
      const found = await inside(where)(boxOf, selector, text)
      if (!found) throw new Error(`The ${where} has no ${selector} with "${text}"`)
      return found
    }, 20_000)
    const corner = where === "frame" ? await inPage(boxOf, "iframe", "") : { left: 0, top: 0 }
    const at = (x: number): Point => ({ x: corner.left + x, y: corner.top + (box.top + box.bottom) / 2 })
    return { start: at(box.left + 1), middle: at((box.left + box.right) / 2), end: at(box.right - 1), ...box }
  }

  const click = async (selector: string, text = "", where: Where = "page") => {
    const { middle } = await find(selector, text, where)
    await engine.drag(middle, middle)
  }

  const press = async (...chords: Array<string>) => {
    for (const chord of chords) await engine.press(...chord.split("+"))
  }

  const type = async (text: string) => {
    await find("textarea:focus")
    for (const character of text) await engine.press(character === "\n" ? "Enter" : character)
  }

  const count = (selector: string) => inPage((selector) => document.querySelectorAll(selector).length, selector)

  return {
    inPage,
    inFrame,
    find,
    click,
    press,
    type,
    wheel: (deltaY: number) => engine.wheel({ x: 700, y: 400 }, deltaY),
    visit: async ({ url }: { readonly url: string }) => {
      await engine.goTo(url)
      await inPage(() => {
        const uncaught: Array<string> = []
        Object.assign(window, { uncaught })
        // A resize that waits for the next frame is reported as an error too.
        addEventListener("error", ({ message }) => message.startsWith("ResizeObserver loop") || uncaught.push(message))
        addEventListener("unhandledrejection", ({ reason }) => uncaught.push(String(reason)))
      })
      await find("#app article:not([aria-busy])")
    },
    /** Drags the mouse over the text. */
    select: async (selector: string, text: string, where: Where = "page") => {
      const { start, end } = await find(selector, text, where)
      await engine.drag(start, end)
      await find(".selection-bar")
    },
    /** Types into the open box, and returns once the server has stored the comment. */
    write: async (text: string) => {
      await type(text)
      await press("Control+Enter")
      await expect.poll(() => count(".composer")).toBe(0)
    }
  }
}
