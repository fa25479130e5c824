import * as Effect from "effect/Effect"
import { RECEIPT_FILE } from "../../domain/agents/setup/Receipt.ts"
import { broken, type Finding, good, isBroken, warning } from "../../domain/agents/setup/report.ts"
import type { Wiring } from "../../domain/agents/setup/Wiring.ts"
import type { AgentFolder } from "./AgentFolder.ts"
import { draftSetup } from "./wire.ts"

/** An agent's wiring is in order when `setup` would have nothing to do. */
export const checkAgent = Effect.fn("checkAgent")(function* (folder: AgentFolder, wiring: Wiring) {
  const { steps, findings, apply } = yield* draftSetup(folder, wiring)
  const run = `\`plannotator setup ${wiring.name}\``
  if (!(yield* folder.exists(RECEIPT_FILE)) && (steps.length > 0 || !apply)) {
    // Leaving an agent out is the person's choice, and nothing is broken by it.
    const inTheWay = findings.filter(isBroken).map((finding): Finding => ({ ...finding, state: "warning" }))
    return [...inTheWay, warning("Installed, but not set up.", `Run ${run}.`)]
  }
  // Another version may have had other files, but only the person takes out an entry.
  const isOtherVersion = steps.some(({ does }) => does !== "add")
  const missing = steps.find(({ does, detail }) => does === "add" && (detail || !isOtherVersion))
  if (missing) {
    const what = missing.detail ? `Plannotator's entry in ${missing.path}` : missing.path
    return [...findings, broken(`${what} is missing.`, `Run ${run}.`)]
  }
  if (isOtherVersion)
    return [
      ...findings,
      warning(
        "Set up by another version of Plannotator, or under another Node.",
        `Run ${run}, unless the next review has updated it.`
      )
    ]
  return findings.some(isBroken) ? findings : [good(`Set up in ${folder.shown(".")}`), ...findings]
})
