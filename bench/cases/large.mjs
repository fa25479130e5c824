// Large texts and many revisions. These count CPU time and memory, so a busy machine changes them little.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as pause } from "node:timers/promises"
import { MARK } from "../support/browser.mjs"
import { changesBetween } from "../support/following.mjs"
import { markdownOf } from "../support/pages.mjs"
import { openReview, run } from "../support/person.mjs"
import { cpuMillisOf, dataDirOf, megabytesOf, serverPid, totalCpuMillisOf } from "../support/server.mjs"

const LARGE = 1_900_000

const filled = (bytes, head, partOf) => {
  let text = head
  for (let n = 0; text.length < bytes; n++) text += partOf(n)
  return text
}

const tableOf = (bytes) =>
  filled(bytes, `# ${MARK}\n\n| a | b | c | d |\n|-|-|-|-|\n`, (n) => `| row ${n} | name | ${7 * n} | some |\n`)

/**
 * The CPU time of a new server that answers `comments`. The last revision is followed in the background, and `stop` may
 * or may not cut that off, which triples the time. So it is always undone here.
 */
const afterRevisions =
  (count, { hasCheckpoints = true } = {}) =>
  async (workspace) => {
    const text = markdownOf(LARGE)
    const review = await openReview(workspace, "plan.md", text)
    await review.comment(MARK)
    await review.send()
    const checkpoints = join(dataDirOf(workspace), "reviews", review.id, "checkpoints.json")
    let beforeLast
    for (let n = 1; n < count; n++) {
      beforeLast = existsSync(checkpoints) && readFileSync(checkpoints)
      workspace.write("plan.md", text.replace("Step 2000: move", `Step 2000: try ${n} times to move`))
      await run(workspace, "annotate", "plan.md", "--no-wait", "--browser", "none")
    }
    await run(workspace, "stop")
    if (hasCheckpoints && beforeLast) writeFileSync(checkpoints, beforeLast)
    else rmSync(checkpoints, { force: true })
    await run(workspace, "comments", review.id)
    return totalCpuMillisOf(serverPid(workspace))
  }

const smallEditIn = (bytes) => () => {
  const text = markdownOf(bytes)
  const middle = text.indexOf("reads each batch", bytes / 2)
  const edited = `${text.slice(0, middle)}first ${text.slice(middle)}`
  const start = process.cpuUsage()
  changesBetween(text, edited, true)
  const { user, system } = process.cpuUsage(start)
  return (user + system) / 1000
}

/** The most CPU time that the server's main thread spends between two answers to another review. */
const heldUpBy = (prepare) => async (workspace) => {
  const other = await openReview(workspace, "other.md", markdownOf(2000))
  const heavy = await prepare(workspace)
  const pid = serverPid(workspace)
  let [longest, isDone] = [0, false]
  const done = heavy().finally(() => {
    isDone = true
  })
  while (!isDone) {
    const before = cpuMillisOf(pid)
    await other.call("feedback", { revision: 1 })
    longest = Math.max(longest, cpuMillisOf(pid) - before)
  }
  await done
  return longest
}

const commentOnTable = (bytes) => async (workspace) => {
  const review = await openReview(workspace, "table.md", tableOf(bytes))
  return () => review.comment(MARK).then(review.send)
}

const ARTICLE = "The importer reads each batch once, and writes it to the new ledger. "
const PAGES = {
  prose: (n) => `<h2 id="s${n}">Step ${n}</h2><p>${ARTICLE.repeat(4)}<a href="#s${n}">More</a></p>\n`,
  table: (n) => `${n ? "" : "<table>"}<tr><td class="n">${n}</td><td>name</td><td>${7 * n}</td></tr>\n`,
  picture: (n) => `${n ? "" : '<img src="data:image/png;base64,'}${"iVBORw0KGgo".repeat(100)}`
}

const showFrame = async ({ call, load, path, hash }) => {
  await load(await call("frame", { path, remote: false }))
  await call("unshown", { hash })
}

const openPage = (workspace, kind, bytes) =>
  openReview(workspace, "page.html", `${filled(bytes, `<h1>${MARK}</h1>`, PAGES[kind])}">`)

const page = (kind, bytes) => async (workspace) => showFrame(await openPage(workspace, kind, bytes))

const ODD_LINES = ["- item", "> quote", "# heading", "a|b|c|d", "![a](b.png)", "[a][b] *c* `d`", "<b>x</b>", "1. x\n"]

const oddDocuments = (bytes) => async (workspace) => {
  for (let n = 0; n < 15; n++) {
    const line = ODD_LINES[n % ODD_LINES.length]
    const text = n === 14 ? tableOf(bytes) : filled(bytes, `${MARK}\n\n`, (at) => `${line} ${n < 8 ? at : ""}\n`)
    const review = await openReview(workspace, `odd${n}.md`, text)
    await review.comment(MARK)
    await review.send()
  }
}

const peakOf = (use) => async (workspace) => {
  await use(workspace)
  return megabytesOf(serverPid(workspace), "VmHWM")
}

const idleAfter = (use) => async (workspace) => {
  await use(workspace)
  await pause(30_000)
  return megabytesOf(serverPid(workspace), "VmRSS")
}

/** A case at its full size, against a tenth of that. */
const tenfold = (name, unit, bytes, measureAt) => ({
  name,
  unit,
  measure: measureAt(bytes),
  baseline: { name: "a tenth of the size", measure: measureAt(bytes / 10) }
})

const TWO_REVISIONS = { name: "2 revisions", measure: afterRevisions(2) }

export default [
  { name: "revisions-40", unit: "ms", measure: afterRevisions(40), baseline: TWO_REVISIONS },
  { name: "revisions-400", unit: "ms", measure: afterRevisions(400), baseline: TWO_REVISIONS },
  {
    name: "revisions-replayed-40",
    unit: "ms",
    measure: afterRevisions(40, { hasCheckpoints: false }),
    baseline: TWO_REVISIONS
  },
  tenfold("changes-2m", "ms", 2_000_000, smallEditIn),
  tenfold("held-up-by-table", "ms", LARGE, (bytes) => heldUpBy(commentOnTable(bytes))),
  tenfold("held-up-by-html", "ms", 19_500_000, (bytes) =>
    heldUpBy(async (workspace) => {
      const review = await openPage(workspace, "prose", bytes)
      return () => showFrame(review)
    })
  ),
  ...Object.keys(PAGES).map((kind) =>
    tenfold(`peak-html-${kind}`, "MB", 19_500_000, (bytes) => peakOf(page(kind, bytes)))
  ),
  tenfold("peak-odd-documents", "MB", LARGE, (bytes) => peakOf(oddDocuments(bytes))),
  tenfold("given-back-html", "MB", 19_500_000, (bytes) => idleAfter(page("prose", bytes))),
  tenfold("given-back-odd-documents", "MB", LARGE, (bytes) => idleAfter(oddDocuments(bytes)))
]
