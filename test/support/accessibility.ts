import { readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { AxeBuilder } from "@axe-core/playwright"
import type { Result, RunOptions } from "axe-core"
import type { Locator, Page } from "playwright-core"
import { expect } from "vitest"

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8")

/** `AxeBuilder` loads axe twice for every run, which takes longer than the run. Only a frame needs its help. */
const violationsIn = async (page: Page, options: RunOptions, except?: string): Promise<Array<Result>> => {
  if (page.frames().length > 1) {
    const builder = new AxeBuilder({ page, axeSource }).options(options)
    return (await (except ? builder.exclude(except) : builder).analyze()).violations
  }
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${axeSource};0`)
  return page.evaluate(
    async ([exclude, options]) => (await axe.run({ exclude }, options)).violations,
    [except ? [except] : [], options]
  )
}

/** Runs axe in light and in dark. `except` leaves out what is not ours, such as an app under review. */
export const expectAccessible = async (page: Page, except?: string): Promise<void> => {
  const wasDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches)
  const schemes = wasDark ? (["light", "dark"] as const) : (["dark", "light"] as const)
  for (const colorScheme of schemes) {
    await page.emulateMedia({ colorScheme })
    // Only colours differ between the schemes.
    const rules = colorScheme === schemes[0] ? { runOnly: ["color-contrast", "link-in-text-block"] } : {}
    const violations = await violationsIn(page, { resultTypes: ["violations"], ...rules }, except)
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120))}`)
    expect(found, colorScheme).toEqual([])
  }
}

const luminance = (color: Array<number>): number => {
  const [r, g, b] = color.map((part) => (part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4))
  return 0.2126 * r + 0.7152 * g + 0.0722 * b
}

/** axe does not see CSS highlights, so their colours on this text are measured here, in light and in dark. */
export const expectLegible = async (text: Locator, highlights: Array<string>): Promise<void> => {
  for (const colorScheme of ["dark", "light"] as const) {
    await text.page().emulateMedia({ colorScheme })
    for (const name of highlights) {
      const colors = await text.evaluate((element, name) => {
        const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D
        const { color, backgroundColor } = getComputedStyle(element, `::highlight(${name})`)
        return [backgroundColor, color].map((fillStyle) => {
          Object.assign(pen, { fillStyle }).fillRect(0, 0, 1, 1)
          return [...pen.getImageData(0, 0, 1, 1).data]
        })
      }, name)
      const [dark, light] = colors.map(luminance).sort((a, b) => a - b)
      expect(colors[0][3], `the opacity of ${name}`).toBe(255)
      expect((light + 0.05) / (dark + 0.05), `${name} in ${colorScheme}`).toBeGreaterThan(4.5)
    }
  }
}
