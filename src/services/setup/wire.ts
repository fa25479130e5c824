import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import { dedupeWith } from "effect/Array"
import * as Effect from "effect/Effect"
import { type Added, NO_RECEIPT, RECEIPT_FILE, Receipt } from "../../domain/agents/setup/Receipt.ts"
import { broken, type Finding, type Step, warning } from "../../domain/agents/setup/report.ts"
import { type Addition, isSame } from "../../domain/agents/setup/SettingsFormat.ts"
import type { Entry, Sign, Wiring } from "../../domain/agents/setup/Wiring.ts"
import { schemaReason } from "../../domain/errors/reason.ts"
import { BrokenConfig } from "../../domain/errors/usage.ts"
import * as Schema from "../../domain/Schema.ts"
import { Environment } from "../Environment.ts"
import { readingFrom, sha256 } from "../files.ts"
import { Installation } from "../Installation.ts"
import type { AgentFolder } from "./AgentFolder.ts"
import { addEntry, fileFor, isSet, removeEntry, shows } from "./settingsFiles.ts"

const decodeReceipt = Schema.decode(Schema.parseJson(Receipt))

const receiptIn = Effect.fn("wire.receiptIn")(function* (folder: AgentFolder) {
  const text = yield* folder.read(RECEIPT_FILE)
  if (text === undefined) return NO_RECEIPT
  return yield* Effect.mapError(
    decodeReceipt(text),
    (error) => new BrokenConfig({ path: folder.shown(RECEIPT_FILE), reason: schemaReason(error) })
  )
})

/** The text of each file that this build gives the agent. */
const filesOf = Effect.fn("wire.filesOf")(function* (folder: AgentFolder, { files = {}, copies = {} }: Wiring) {
  const fs = yield* FileSystem
  const path = yield* Path
  const texts = new Map(Object.entries(files).map(([name, text]) => [folder.nameOf(name), text]))
  for (const [target, built] of Object.entries(copies)) {
    const source = path.join((yield* Installation).folder, built)
    yield* Effect.gen(function* () {
      for (const name of (yield* fs.readDirectory(source, { recursive: true })).sort()) {
        const file = path.join(source, name)
        if ((yield* fs.stat(file)).type !== "File") continue
        texts.set(folder.nameOf(path.join(target, name)), yield* fs.readFileString(file))
      }
    }).pipe(readingFrom(source))
  }
  return texts
})

const draftFiles = Effect.fn("wire.draftFiles")(function* (
  folder: AgentFolder,
  wanted: Map<string, string>,
  written: Receipt["files"]
) {
  const files: Record<string, string> = {}
  const steps: Array<Step> = []
  const kept: Array<string> = []
  for (const name of new Set([...wanted.keys(), ...Object.keys(written)])) {
    const [present, text, hash] = [yield* folder.read(name), wanted.get(name), written[name]]
    if (present === text) {
      if (text !== undefined && hash) files[name] = sha256(text)
    } else if (present !== undefined && sha256(present) !== hash) {
      if (text !== undefined && hash) files[name] = hash
      kept.push(name)
    } else {
      yield* folder.write(name, text)
      if (text !== undefined) files[name] = sha256(text)
      const does = text === undefined ? "remove" : present === undefined ? "add" : "update"
      steps.push({ does, path: folder.shown(name) })
    }
  }
  return { files, steps, kept }
})

const described = (verb: string, { path, value }: Addition): string =>
  `${path.join(".")}: ${verb} ${JSON.stringify(value)}`

const draftEntries = Effect.fn("wire.draftEntries")(function* (
  folder: AgentFolder,
  entries: ReadonlyArray<Entry>,
  earlier: Receipt["entries"]
) {
  const wanted = yield* Effect.forEach(entries, (entry) =>
    Effect.map(fileFor(folder, entry), (file) => ({ ...entry, file }))
  )
  const isFor = (added: Added) => (entry: (typeof wanted)[number]) =>
    isSame([added.file, added.path, added.value], [entry.file, entry.path, entry.value])
  const steps: Array<Step> = []
  const added: Array<Added> = []
  const kept: Array<string> = []
  for (const old of earlier.toReversed()) {
    if (wanted.some(isFor(old))) added.unshift(old)
    else if (yield* removeEntry(folder, old)) {
      steps.push({ does: "remove", path: folder.shown(old.file), detail: described("remove", old) })
    } else if (old.as === "value" && (yield* isSet(folder, old.file, old))) {
      kept.push(`${old.path.join(".")} in ${folder.shown(old.file)}`)
    }
  }
  for (const { file, path, as, value, mayBeChanged } of wanted) {
    const addition = { path, as, value }
    if (mayBeChanged && (yield* isSet(folder, file, addition))) continue
    const entry = yield* addEntry(folder, file, addition)
    if (!entry) continue
    added.push(entry)
    steps.push({ does: "add", path: folder.shown(file), detail: described("add", entry) })
  }
  return { added, steps, kept }
})

/** Drafts the way from what the receipt lists to these files and entries. Removing is the way to none. */
const draft = Effect.fn("wire.draft")(function* (
  folder: AgentFolder,
  texts: Map<string, string>,
  wanted: ReadonlyArray<Entry>
) {
  const receipt = yield* receiptIn(folder)
  const { files, kept, steps: fileSteps } = yield* draftFiles(folder, texts, receipt.files)
  const { added: entries, steps: entrySteps, kept: keptEntries } = yield* draftEntries(folder, wanted, receipt.entries)
  const isEmpty = Object.keys(files).length + entries.length === 0
  // Drafted before the folders are counted, since it may be the only file in the agent's own.
  yield* folder.write(RECEIPT_FILE, isEmpty ? undefined : "")
  const folders = [...new Set([...receipt.folders, ...(yield* folder.newFolders)])]
  const next: Receipt = { format: 1, files, folders, entries }
  yield* folder.write(RECEIPT_FILE, isEmpty ? undefined : `${JSON.stringify(next, undefined, 2)}\n`)
  return {
    steps: [...fileSteps, ...entrySteps],
    kept: [...kept.map(folder.shown), ...keptEntries],
    apply: folder.save,
    tidy: folder.removeFolders(folders)
  }
})

export interface Draft {
  readonly steps: ReadonlyArray<Step>
  readonly findings: ReadonlyArray<Finding>
  /** Absent where another wiring is in the way. */
  readonly apply?: AgentFolder["save"]
  /** Removes the folders that setup made, as far as they are empty. */
  readonly tidy?: Effect.Effect<void>
}

export const draftRemoval = (folder: AgentFolder) =>
  Effect.map(
    draft(folder, new Map(), []),
    ({ kept, ...rest }): Draft => ({
      ...rest,
      findings: kept.map((file) => warning(`Kept ${file}, which you have changed.`))
    })
  )

export const draftSetup = Effect.fn("wire.draftSetup")(function* (folder: AgentFolder, wiring: Wiring) {
  const receipt = yield* receiptIn(folder)
  const entries = wiring.entries ?? []
  const findingsOf = Effect.fn("wire.findingsOf")(function* (
    signs: ReadonlyArray<Sign>,
    say: (file: string) => string
  ) {
    const theirs = signs.filter(({ file }) => !(folder.nameOf(file) in receipt.files))
    const found = yield* Effect.filter(theirs, (sign) => shows(folder, sign, [...entries, ...receipt.entries]))
    // Two signs can name one file.
    return dedupeWith(
      found.map(({ file, fix }) => broken(say(folder.shown(file)), fix)),
      isSame
    )
  })

  const rivals = yield* findingsOf(
    wiring.original?.(yield* Environment) ?? [],
    (file) => `Another Plannotator is wired in ${file}, and there can be only one.`
  )
  const off = yield* findingsOf(wiring.switchedOff ?? [], (file) => `${file} keeps Plannotator from working.`)
  const blocked: Draft = { steps: [], findings: [...rivals, ...off] }
  if (rivals.length > 0) return blocked

  const { kept, ...rest } = yield* draft(folder, yield* filesOf(folder, wiring), entries)
  const fix = `To get this version's, delete it and run \`plannotator setup ${wiring.name}\`.`
  const others = kept.map((file) => warning(`Kept ${file}, which is not as setup wrote it.`, fix))
  return { ...rest, findings: [...off, ...others] } satisfies Draft
})
