import * as Effect from "effect/Effect"
import { FOR_OTHER_HOSTS } from "../../domain/agents/setup/agents/mcpClients.ts"
import { RECEIPT_FILE } from "../../domain/agents/setup/Receipt.ts"
import {
  absent,
  type Finding,
  findingLines,
  findingOf,
  good,
  isBroken,
  stepLines
} from "../../domain/agents/setup/report.ts"
import type { Wiring } from "../../domain/agents/setup/Wiring.ts"
import { WIRINGS } from "../../domain/agents/setup/wirings.ts"
import type { Call } from "../../domain/cli/commands.ts"
import { InvalidValue } from "../../domain/errors/usage.ts"
import { nearNames } from "../../domain/text/nearest.ts"
import { joined, oneLine } from "../../domain/text/text.ts"
import { type AgentFolder, openAgentFolder } from "../../services/setup/AgentFolder.ts"
import { checkCommand, isInstalled } from "../../services/setup/programs.ts"
import { type Draft, draftRemoval, draftSetup } from "../../services/setup/wire.ts"
import { print, Streams } from "./Streams.ts"

type Flags = Call<"setup">

const NAMES = WIRINGS.map(({ name }) => name).join(", ")

const plain = (word: string): string => word.toLowerCase().replace(/[^a-z]/g, "")

const wiringNamed = (word: string): Wiring | undefined =>
  WIRINGS.find(({ name, title }) => [name, title].map(plain).includes(plain(word)))

const isMistyped = (word: string): boolean =>
  nearNames(
    word,
    WIRINGS.map(({ name }) => name)
  ).length > 0

const outcomeOf = (wiring: Wiring, { steps, findings, apply }: Draft, flags: Flags): Array<Finding> => {
  if (!apply) return [absent(`Nothing was changed. After the fix, run \`plannotator setup ${wiring.name}\` again.`)]
  if (steps.length === 0) return [flags.remove ? absent("Nothing to remove.") : good("Already set up.")]
  if (flags["dry-run"]) return []
  return [good(flags.remove ? "Removed." : joined(" ", ["Set up.", !findings.some(isBroken) && wiring.next]))]
}

const changeOne = (wiring: Wiring, folder: AgentFolder, flags: Flags) =>
  Effect.gen(function* () {
    const draft: Draft = yield* flags.remove ? draftRemoval(folder) : draftSetup(folder, wiring)
    if (draft.apply && !flags["dry-run"]) yield* draft.apply
    return { ...draft, findings: [...draft.findings, ...outcomeOf(wiring, draft, flags)] }
  }).pipe(Effect.catchAll((failure) => Effect.succeed<Draft>({ steps: [], findings: [findingOf(failure)] })))

export const runSetup = Effect.fn(function* (flags: Flags) {
  const named = flags.words.flatMap((word) => wiringNamed(word) ?? [])
  const unknown = flags.words.filter((word) => !wiringNamed(word))
  const wrong = unknown.find((word) => flags.remove || isMistyped(word))
  if (wrong !== undefined)
    return yield* new InvalidValue({ setting: "host", value: wrong, expected: `one of ${NAMES}` })
  const sections: Array<string> = []
  let hasFailed = false
  const tidying: Array<Effect.Effect<void>> = []
  for (const wiring of WIRINGS) {
    const folder = yield* openAgentFolder(wiring)
    const isFound = flags.remove ? folder.exists(RECEIPT_FILE) : isInstalled(folder, wiring)
    if (flags.words.length > 0 ? !named.includes(wiring) : !(yield* isFound)) continue
    const { steps, findings, tidy } = yield* changeOne(wiring, folder, flags)
    if (tidy && !flags["dry-run"]) tidying.push(tidy)
    const changes = stepLines(steps, Object.keys(wiring.copies ?? {}).map(folder.shown))
    sections.push([wiring.title, ...changes, ...findings.map((finding) => findingLines(finding))].join("\n"))
    hasFailed ||= findings.some(isBroken)
  }
  // Twice, since a folder that was made for one agent, such as `~/.config`, may hold another's.
  yield* Effect.all([...tidying, ...tidying])

  if (unknown.length > 0)
    sections.push(
      `Nothing was changed for ${oneLine(unknown.join(", "))}: setup knows only ${NAMES}.\n\n${FOR_OTHER_HOSTS}`
    )

  const streams = yield* Streams
  if (sections.length === 0 && flags.remove) return yield* print("No agent is set up, so there is nothing to remove.")
  if (sections.length === 0) {
    yield* streams.warn(
      `Found no agent here. Install one, or name it: \`plannotator setup <host>\`, with one of ${NAMES}.\n\n${FOR_OTHER_HOSTS}`
    )
    return yield* streams.exitWith(1)
  }
  const command = flags.remove ? undefined : yield* checkCommand
  yield* print(
    joined("\n\n", [
      ...sections,
      command && isBroken(command) && `The command\n${findingLines({ ...command, state: "warning" })}`,
      flags["dry-run"] && "This was a dry run: nothing was changed."
    ])
  )
  if (hasFailed) yield* streams.exitWith(1)
})
