import { fileURLToPath } from "node:url"
import { MARK, showPage } from "./browser.mjs"
import { PLANNOTATOR } from "./workspace.mjs"

const section = (n) => `
## Step ${n}: move the ledger

The **importer** reads each batch once and writes it to \`ledger_${n}\`. If a batch fails, it is [retried](#retries)
with a longer pause, and the *third* failure stops the run so that someone can look at it before more is written.

- Copy the rows that changed since checkpoint ${n}
- Compare the totals, and keep the old table until they agree

| Table | Rows | Owner |
|---|---|---|
| ledger_${n} | ${n * 137} | billing |

\`\`\`ts
const moved = await importer.run({ checkpoint: ${n}, retries: 3 })
\`\`\`
`

/** A plan of at most this many bytes, with the mark in its first paragraph. */
export const markdownOf = (bytes) => {
  let text = `# Migration plan\n\n${MARK} moves to the new ledger.\n`
  for (let n = 1; text.length + section(n).length <= bytes; n++) text += section(n)
  return text
}

export const showDocument = (workspace, bytes, options) => {
  workspace.write("plan.md", markdownOf(bytes))
  return showPage(workspace, [PLANNOTATOR, "annotate", "plan.md"], options)
}

export const showBarePage = (workspace) =>
  showPage(workspace, [fileURLToPath(new URL("barePage.mjs", import.meta.url)), MARK])

/** The baseline for any time from spawn to a page. */
export const BARE_PAGE = {
  name: "a one-line page from a bare Node server",
  measure: async (workspace) => (await showBarePage(workspace)).millis
}

/** Leaves a server running, with one other review in it. */
export const startServer = (workspace) => {
  workspace.write("other.md", "# Other\n")
  return workspace.start([PLANNOTATOR, "annotate", "other.md", "--no-wait", "--browser", "none"]).exit()
}
