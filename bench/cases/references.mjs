// A plan must not wait for the files that it names, in a repository of 30,000.
import { execFileSync } from "node:child_process"
import { clickUntilCode, MARK, showPage, USABLE } from "../support/browser.mjs"
import { PLANNOTATOR } from "../support/workspace.mjs"

const FILES = 30_000
const REFERENCES = 200

const pathOf = (n) => `packages/part-${n % 50}/src/area-${n % 600}/module-${n}.ts`

/** Both plans are as long. One names files, half of them with lines, and the other has plain words in their place. */
const planOf = (namesFiles) => {
  const step = (_, n) => {
    const reference = `${pathOf(n * 149)}${n % 2 ? ":2-3" : ""}`
    return `${n + 1}. Change \`${namesFiles ? reference : reference.replace(/\W/g, " ")}\` so that it reads each batch once.\n`
  }
  return `# Migration plan\n\n${MARK} moves to the new ledger.\n\n${Array.from({ length: REFERENCES }, step).join("")}`
}

const showPlan = (workspace, namesFiles, options) => {
  for (let n = 0; n < FILES; n++) workspace.write(pathOf(n), "export const rows = 1\n".repeat(40))
  workspace.write("plan.md", planOf(namesFiles))
  for (const args of [["init"], ["add", "."]]) execFileSync("git", args, { cwd: workspace.root, stdio: "ignore" })
  return showPage(workspace, [PLANNOTATOR, "annotate", "plan.md"], options)
}

const untilUsable = (namesFiles) => async (workspace) => (await showPlan(workspace, namesFiles, USABLE)).millis

const fromTextToMarks = async (workspace) => {
  const { page, command, millis } = await showPlan(workspace, true)
  const marked = await page.waitForFunction(
    (count) =>
      document.querySelectorAll("article [role=link]").length === count && performance.timeOrigin + performance.now(),
    REFERENCES
  )
  return (await marked.jsonValue()) - command.startedAt - millis
}

const fromClickToLines = async (workspace) => {
  const { page } = await showPlan(workspace, true)
  await page.locator(".references-summary").waitFor()
  return clickUntilCode(page.locator("article [role=link]").nth(1))
}

const baseline = { name: "opening the same plan with no references", measure: untilUsable(false) }

export default [
  { name: "references-usable", unit: "ms", baseline, measure: untilUsable(true) },
  { name: "references-marked", unit: "ms", baseline, measure: fromTextToMarks },
  { name: "references-opened", unit: "ms", baseline, measure: fromClickToLines }
]
