import { execFileSync } from "node:child_process"
import { MARK, showPage } from "./browser.mjs"
import { PLANNOTATOR } from "./workspace.mjs"

const source = (file, edited) =>
  Array.from({ length: 120 }, (_, line) =>
    edited && line % 30 < 3
      ? `const value${line} = await reload(${file}, ${line}) // ${MARK}\n`
      : `const value${line} = await load(${file}, ${line})\n`
  ).join("")

/** Makes a repository in which `changed` files have four hunks each, beside others that are `unchanged` or new. */
export const makeRepository = (workspace, changed, { unchanged = 0, untracked = 0 } = {}) => {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" }
  const settings = ["user.name=Bench", "user.email=bench@example.invalid", "gc.auto=0"].flatMap((one) => ["-c", one])
  const git = (...args) => execFileSync("git", [...settings, ...args], { cwd: workspace.root, env })
  const writeAll = (edited) => {
    for (let file = 0; file < changed; file++) workspace.write(`src/file${file}.ts`, source(file, edited))
  }
  for (let file = 0; file < unchanged; file++) workspace.write(`vendor/${file % 300}/${file}.ts`, source(0, false))
  writeAll(false)
  git("init", "--quiet", "--initial-branch=main")
  git("add", "--all")
  git("commit", "--quiet", "--message=Start")
  writeAll(true)
  for (let file = 0; file < untracked; file++)
    workspace.write(`tmp/${file}.json`, JSON.stringify({ file, rows: Array(100).fill(file) }, null, 2))
}

export const showDiff = (workspace, changed, others, options) => {
  makeRepository(workspace, changed, others)
  return showPage(workspace, [PLANNOTATOR, "review"], options)
}
