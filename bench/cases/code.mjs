// From choosing a file to its text on the screen, the first time that the code view opens in a tab.
import { clickUntilCode, showPage } from "../support/browser.mjs"
import { makeRepository, showDiff } from "../support/diffs.mjs"
import { markdownOf } from "../support/pages.mjs"
import { PLANNOTATOR } from "../support/workspace.mjs"

const openFile = async (page) => {
  await page.getByRole("button", { name: "Open a file" }).click()
  await page.keyboard.insertText("vendor/0/0.ts:60")
  return clickUntilCode(page.getByRole("listbox").getByRole("option").first())
}

const besideDiff = (unchanged) => async (workspace) => openFile((await showDiff(workspace, 1, { unchanged })).page)

const besideDocument = (unchanged) => async (workspace) => {
  makeRepository(workspace, 1, { unchanged })
  workspace.write("plan.md", markdownOf(20_000))
  return openFile((await showPage(workspace, [PLANNOTATOR, "annotate", "plan.md"])).page)
}

export default Object.entries({ diff: besideDiff, document: besideDocument }).map(([name, beside]) => ({
  name: `code-beside-${name}-30000`,
  unit: "ms",
  baseline: { name: "a repository of ten files", measure: beside(10) },
  measure: beside(30_000)
}))
