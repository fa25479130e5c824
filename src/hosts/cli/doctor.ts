import * as Effect from "effect/Effect"
import { absent, type Finding, findingLines, findingOf, good, isBroken } from "../../domain/agents/setup/report.ts"
import { WIRINGS } from "../../domain/agents/setup/wirings.ts"
import { joined, plural } from "../../domain/text/text.ts"
import { openAgentFolder } from "../../services/setup/AgentFolder.ts"
import { checkAgent } from "../../services/setup/checkAgent.ts"
import { checkBrowser, checkDataDir, checkGit, checkLog, checkServer } from "../../services/setup/checks.ts"
import { checkCommand, checkPowerShell, isInstalled } from "../../services/setup/programs.ts"
import { print, Streams } from "./Streams.ts"

type Row = readonly [label: string, finding: Finding]

/** A check that fails has found something, and the others still run. */
const rowsOf = <R>(label: string, check: Effect.Effect<Finding | ReadonlyArray<Finding>, Error, R>) =>
  Effect.map(Effect.merge(Effect.mapError(check, findingOf)), (found) => [found].flat().map((one): Row => [label, one]))

const system = Effect.all([
  rowsOf("Plannotator", checkCommand),
  rowsOf("PowerShell", checkPowerShell),
  rowsOf("Node", Effect.succeed(good(process.versions.node))),
  rowsOf("git", checkGit),
  rowsOf("Browser", checkBrowser),
  rowsOf("Data", checkDataDir),
  rowsOf("Server", checkServer),
  rowsOf("Log", checkLog)
])

const agents = Effect.gen(function* () {
  const rows: Array<Row> = []
  const others: Array<string> = []
  for (const wiring of WIRINGS) {
    const folder = yield* openAgentFolder(wiring)
    if (yield* isInstalled(folder, wiring)) rows.push(...(yield* rowsOf(wiring.title, checkAgent(folder, wiring))))
    else others.push(wiring.title)
  }
  return others.length > 0 ? [...rows, ["Not found", absent(others.join(", "))] as const] : rows
})

export const runDoctor = Effect.gen(function* () {
  const sections = { "This machine": (yield* system).flat(), Agents: yield* agents }
  const all = Object.values(sections).flat()
  const width = Math.max(...all.map(([label]) => label.length)) + 2
  const tables = Object.entries(sections).map(([title, rows]) =>
    [title, ...rows.map(([label, finding]) => findingLines(finding, label.padEnd(width)))].join("\n")
  )
  const problems = all.filter(([, finding]) => isBroken(finding)).length
  yield* print(
    joined("\n\n", [...tables, problems > 0 ? `${plural(problems, "problem")} to fix.` : "Nothing is broken."])
  )
  if (problems > 0) yield* (yield* Streams).exitWith(1)
})
