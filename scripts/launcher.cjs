// Runs the bundle that has this file's name from its V8 code cache, which saves a third of a command's time.

// First, and in syntax that every old Node reads. The build fills in the version from `engines`.
if (process.versions.node.localeCompare("OLDEST_NODE", "en", { numeric: true }) < 0) {
  console.error(
    `Plannotator needs Node OLDEST_NODE or later, and ${process.execPath} is Node ${process.versions.node}.`
  )
  // To a strict gate's caller, 1 would mean that the person said no.
  process.exit(process.argv.some((word) => /^--(require-approval|result-file)(=|$)/.test(word)) ? 2 : 1)
}

const spareServer = /plannotator\.cjs$/.test(__filename) ? require("./headStart.cjs").forkSpareServer() : undefined

const { readFileSync, writeFileSync } = require("node:fs")
const { Script } = require("node:vm")

const bundle = __filename.replace(/\.cjs$/, ".bundle.cjs")
// A cache holds the functions that one run called, so commands that call very different ones have a cache each.
const task = ["annotate", "review", "plugin"].includes(process.argv[2]) ? process.argv[2] : "other"
// A tarball may have been built elsewhere. V8 ignores a cache of another version, but may crash on another system's.
const cache = `${bundle}.${task}-${process.platform}-${process.arch}-${process.versions.v8}.cache`

// A missing one only costs time.
let cachedData
try {
  cachedData = readFileSync(cache)
} catch {}

const script = new Script(readFileSync(bundle, "utf8"), { filename: bundle, cachedData })

// The build runs a review with no cache. Saving it afterwards takes in every function that a review calls.
if (!cachedData) {
  process.on("exit", () => {
    try {
      writeFileSync(cache, script.createCachedData(), { flag: "wx" })
    } catch {}
  })
}

script.runInThisContext()(require, __dirname, __filename, spareServer)
