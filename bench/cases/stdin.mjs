// What a command spends before it refuses far more input than its limit.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { Readable } from "node:stream"
import { PLANNOTATOR } from "../support/workspace.mjs"

const MEGABYTE = Buffer.alloc(1_000_000, "Some words.\n")
const PROBE = `process.on("exit", () => require("fs").writeFileSync("usage.json", JSON.stringify(process.resourceUsage())))`

const READERS = {
  message: { args: ["last", "--stdin"], megabytes: 600 },
  patch: { args: ["review", "--patch-file", "-"], megabytes: 600 },
  words: { args: ["annotate", "--args-stdin"], megabytes: 20 }
}

const FIGURES = {
  cpu: { unit: "ms", of: ({ userCPUTime, systemCPUTime }) => (userCPUTime + systemCPUTime) / 1000 },
  peak: { unit: "MB", of: ({ maxRSS }) => maxRSS / 1024 }
}

const refusing = (args, megabytes, figureOf) => async (workspace) => {
  workspace.write("probe.cjs", PROBE)
  const input = Readable.from(Array(megabytes).fill(MEGABYTE))
  await workspace.start(["--require", "./probe.cjs", PLANNOTATOR, ...args], input).exit(1)
  return figureOf(JSON.parse(readFileSync(join(workspace.root, "usage.json"), "utf8")))
}

export default Object.entries(READERS).flatMap(([reader, { args, megabytes }]) =>
  Object.entries(FIGURES).map(([figure, { unit, of }]) => ({
    name: `stdin-${reader}-${figure}`,
    unit,
    measure: refusing(args, 10 * megabytes, of),
    baseline: { name: `${megabytes} MB, a tenth of the size`, measure: refusing(args, megabytes, of) }
  }))
)
