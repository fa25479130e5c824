import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import { dedupeWith } from "effect/Array"
import * as Effect from "effect/Effect"
import { type Launcher, launcherScript } from "../../domain/agents/setup/launcher.ts"
import { type Added, NO_RECEIPT, RECEIPT_FILE, Receipt, type Writer } from "../../domain/agents/setup/Receipt.ts"
import { broken, type Finding, type Step, warning } from "../../domain/agents/setup/report.ts"
import { type Addition, isSame } from "../../domain/agents/setup/SettingsFormat.ts"
import type { Entry, Sign, Wiring } from "../../domain/agents/setup/Wiring.ts"
import { schemaReason } from "../../domain/errors/reason.ts"
import { BrokenConfig } from "../../domain/errors/usage.ts"
import { launcherFile } from "../../domain/machine/programs.ts"
import * as Schema from "../../domain/Schema.ts"
import { Environment } from "../Environment.ts"
import { readingFrom, sha256 } from "../files.ts"
import { Installation } from "../Installation.ts"
import type { AgentFolder } from "./AgentFolder.ts"
import { thisWriter } from "./outdated.ts"
import { addEntry, fileFor, isSet, removeEntry, replaceEntry, shows } from "./settingsFiles.ts"

interface Wanted {
  readonly texts: ReadonlyMap<string, string>
  readonly entries: ReadonlyArray<Entry>
  readonly writer?: Writer
  /** Nobody asked for this change, so what the person has removed stays away. */
  readonly isUnasked?: true
}

const decodeReceipt = Schema.decode(Schema.parseJson(Receipt))

const receiptIn = Effect.fn("wire.receiptIn")(function* (folder: AgentFolder) {
  const text = yield* folder.read(RECEIPT_FILE)
  if (text === undefined) return NO_RECEIPT
  return yield* Effect.mapError(
    decodeReceipt(text),
    (error) => new BrokenConfig({ path: folder.shown(RECEIPT_FILE), reason: schemaReason(error) })
  )
})

/** What this installation gives the agent. */
const wantedFor = Effect.fn("wire.wantedFor")(function* (folder: AgentFolder, { files, copies = {}, entries }: Wiring) {
  const fs = yield* FileSystem
  const path = yield* Path
  const { home, platform } = yield* Environment
  const writer = yield* thisWriter
  const isWindows = platform === "win32"
  const launcherName = `${Object.keys(copies)[0] ?? "plannotator"}/${launcherFile(isWindows)}`
  const launcher: Launcher = { path: folder.pathOf(launcherName), home, isWindows }
  const texts = new Map([[launcherName, launcherScript(launcher, writer)]])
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
  for (const [name, text] of Object.entries(files?.(launcher) ?? {})) texts.set(folder.nameOf(name), text)
  return { texts, entries: entries?.(launcher) ?? [], writer } satisfies Wanted
})

/** Whether the person has deleted the file, or a folder of ours that it would go into. */
const isRemoved = Effect.fn("wire.isRemoved")(function* (folder: AgentFolder, name: string, receipt: Receipt) {
  const ours = Object.keys(receipt.files)
  const parents = [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1))
  const used = parents.filter((parent) => ours.some((file) => file.startsWith(parent)))
  return ours.includes(name) || !(yield* Effect.every(used, folder.exists))
})

const draftFiles = Effect.fn("wire.draftFiles")(function* (
  folder: AgentFolder,
  { texts: wanted, isUnasked }: Wanted,
  receipt: Receipt
) {
  const written = receipt.files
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
    } else if (present === undefined && isUnasked && (yield* isRemoved(folder, name, receipt))) {
      if (hash) files[name] = hash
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
  { entries, isUnasked }: Wanted,
  { entries: earlier, settings = earlier.map(({ path }) => path) }: Receipt
) {
  const wanted = yield* Effect.forEach(entries, (entry) =>
    Effect.map(fileFor(folder, entry), (file) => ({ ...entry, file }))
  )
  const steps: Array<Step> = []
  const added: Array<Added> = []
  const kept: Array<string> = []
  for (const old of earlier.toReversed()) {
    const next = wanted.find(({ file, path }) => isSame([file, path], [old.file, old.path]))
    if (next && isSame(next.value, old.value)) added.unshift(old)
    else if (next && (yield* replaceEntry(folder, old, next.value))) {
      added.unshift({ ...old, value: next.value })
      steps.push({ does: "update", path: folder.shown(old.file), detail: described("update to", next) })
    } else if (isUnasked && entries.some(({ path }) => isSame(path, old.path))) added.unshift(old)
    else if (yield* removeEntry(folder, old)) {
      steps.push({ does: "remove", path: folder.shown(old.file), detail: described("remove", old) })
    } else if (old.as === "value" && (yield* isSet(folder, old.file, old))) {
      kept.push(`${old.path.join(".")} in ${folder.shown(old.file)}`)
    }
  }
  for (const { file, path, as, value, mayBeChanged } of wanted) {
    const addition = { path, as, value }
    if (isUnasked && settings.some((known) => isSame(known, path))) continue
    if (mayBeChanged && (yield* isSet(folder, file, addition))) continue
    const entry = yield* addEntry(folder, file, addition)
    if (!entry) continue
    added.push(entry)
    steps.push({ does: "add", path: folder.shown(file), detail: described("add", entry) })
  }
  return { added, steps, kept }
})

/** Drafts the way from what the receipt lists to these files and entries. Removing is the way to none. */
const draft = Effect.fn("wire.draft")(function* (folder: AgentFolder, wanted: Wanted) {
  const receipt = yield* receiptIn(folder)
  const { files, kept, steps: fileSteps } = yield* draftFiles(folder, wanted, receipt)
  const { added: entries, steps: entrySteps, kept: keptEntries } = yield* draftEntries(folder, wanted, receipt)
  const isEmpty = Object.keys(files).length + entries.length === 0
  // Drafted before the folders are counted, since it may be the only file in the agent's own.
  yield* folder.write(RECEIPT_FILE, isEmpty ? undefined : "")
  const folders = [...new Set([...receipt.folders, ...(yield* folder.newFolders)])]
  const settings = wanted.entries.map(({ path }) => path)
  const next: Receipt = { format: 1, files, folders, entries, settings, writer: wanted.writer }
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
    draft(folder, { texts: new Map(), entries: [] }),
    ({ kept, ...rest }): Draft => ({
      ...rest,
      findings: kept.map((file) => warning(`Kept ${file}, which you have changed.`))
    })
  )

/** Brings what is left of an earlier setup to this installation. */
export const draftUpdate = (folder: AgentFolder, wiring: Wiring) =>
  Effect.flatMap(wantedFor(folder, wiring), (wanted) => draft(folder, { ...wanted, isUnasked: true }))

export const draftSetup = Effect.fn("wire.draftSetup")(function* (folder: AgentFolder, wiring: Wiring) {
  const receipt = yield* receiptIn(folder)
  const wanted = yield* wantedFor(folder, wiring)
  const findingsOf = Effect.fn("wire.findingsOf")(function* (
    signs: ReadonlyArray<Sign>,
    say: (file: string) => string
  ) {
    const theirs = signs.filter(({ file }) => !(folder.nameOf(file) in receipt.files))
    const found = yield* Effect.filter(theirs, (sign) => shows(folder, sign, [...wanted.entries, ...receipt.entries]))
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

  const { kept, ...rest } = yield* draft(folder, wanted)
  const fix = `To get this version's, delete it and run \`plannotator setup ${wiring.name}\`.`
  const others = kept.map((file) => warning(`Kept ${file}, which is not as setup wrote it.`, fix))
  return { ...rest, findings: [...off, ...others] } satisfies Draft
})
