import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import type { Page } from "playwright-core"
import { expect, test } from "vitest"
import { REPOSITORY } from "../support/installed.ts"
import { repository } from "../support/repository.ts"
import { code, reviewed } from "./diffSupport.ts"

test("no script of the page holds Effect, which one import of a schema's module would bring", () => {
  const folder = join(REPOSITORY, "dist/page")
  const scripts = readdirSync(folder).filter((name) => name.endsWith(".js"))
  expect(scripts.length).toBeGreaterThan(0)
  expect(scripts.filter((name) => readFileSync(join(folder, name), "utf8").includes('"effect/'))).toEqual([])
})

/** How many elements the browser restyles when one is added to a line. */
const restyledByOneElement = async (page: Page): Promise<number> => {
  const browser = page.context().browser()
  await browser?.startTracing(page, { categories: ["devtools.timeline"] })
  await page.evaluate(() => {
    void document.body.offsetHeight
    console.timeStamp("adding")
    document.querySelector(".cell > .code")?.append(document.createElement("span"))
    void document.body.offsetHeight
  })
  const events: ReadonlyArray<{ name: string; ts: number; pid: number; args: { elementCount?: number } }> = JSON.parse(
    String(await browser?.stopTracing())
  ).traceEvents
  const mark = events.find(({ name }) => name === "TimeStamp")
  const [restyling] = events
    .filter(({ name, pid, ts }) => name === "UpdateLayoutTree" && pid === mark?.pid && ts >= mark.ts)
    .sort((one, other) => one.ts - other.ts)
  return restyling?.args.elementCount ?? Number.NaN
}

test("a change to one line does not restyle the whole page, as one careless `:has()` rule would make it", async () => {
  const repo = repository({ "z.txt": "one\n" })
  repo.change({ "a.ts": code(80) })
  const { page } = await reviewed(repo)
  await page.locator(".cell > .code").nth(50).waitFor()
  expect(await restyledByOneElement(page)).toBeLessThan(50)
})
