import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { isRecord } from "effect/Predicate"
import * as Record from "effect/Record"
import { jsonSettings, replaceInJson } from "../../domain/agents/setup/jsonSettings.ts"
import type { Added } from "../../domain/agents/setup/Receipt.ts"
import { type Addition, holds, isSame, valueAt } from "../../domain/agents/setup/SettingsFormat.ts"
import { tomlSettings } from "../../domain/agents/setup/tomlSettings.ts"
import type { Entry, Sign } from "../../domain/agents/setup/Wiring.ts"
import { BrokenConfig } from "../../domain/errors/usage.ts"
import type { AgentFolder } from "./AgentFolder.ts"

const openSettings = Effect.fn("settingsFiles.openSettings")(function* (folder: AgentFolder, file: string) {
  const text = yield* folder.read(file)
  const format = file.endsWith(".toml") ? tomlSettings : jsonSettings
  const usable = <A>(result: Either.Either<A, string>) =>
    Either.mapLeft(result, (reason) => new BrokenConfig({ path: folder.shown(file), reason }))
  return { file, text, format, usable, settings: yield* usable(format.read(text ?? "")) }
})

/** A list in the preferred file would hide the list in another, so an entry goes where its list already is. */
export const fileFor = Effect.fn("settingsFiles.fileFor")(function* (folder: AgentFolder, entry: Entry) {
  const all = yield* Effect.forEach(entry.files, (file) => openSettings(folder, folder.nameOf(file)))
  const chosen =
    all.find(({ settings }) => valueAt(settings, entry.path) !== undefined) ??
    all.find(({ text }) => text !== undefined)
  return chosen?.file ?? folder.nameOf(entry.files.at(-1) ?? entry.files[0])
})

/** Whether the setting is there, whatever its value. */
export const isSet = (folder: AgentFolder, file: string, { path }: Addition) =>
  Effect.map(openSettings(folder, file), ({ settings }) => valueAt(settings, path) !== undefined)

/** Gives nothing if the file holds it already. */
export const addEntry = Effect.fn("settingsFiles.addEntry")(function* (
  folder: AgentFolder,
  file: string,
  addition: Addition
) {
  const { text, format, usable, settings } = yield* openSettings(folder, file)
  if (holds(settings, addition)) return undefined
  const edited = yield* usable(format.add(text ?? "", addition))
  yield* folder.write(file, edited.text)
  return { file, isNewFile: text === undefined, ...addition, undo: edited.undo } satisfies Added
})

/** Says whether it was still there, in a JSON file. */
export const replaceEntry = Effect.fn("settingsFiles.replaceEntry")(function* (
  folder: AgentFolder,
  old: Added,
  value: unknown
) {
  const { text = "", format, settings } = yield* openSettings(folder, old.file)
  if (format !== jsonSettings || !holds(settings, old)) return false
  yield* folder.write(old.file, replaceInJson(text, old, value))
  return true
})

/** Says whether it was still there. */
export const removeEntry = Effect.fn("settingsFiles.removeEntry")(function* (folder: AgentFolder, added: Added) {
  const { text, format } = yield* openSettings(folder, added.file)
  if (text === undefined) return false
  const rest = format.remove(text, added, added.undo)
  yield* folder.write(added.file, added.isNewFile && rest.trim() === "" ? undefined : rest)
  return rest !== text
})

export const shows = Effect.fn("settingsFiles.shows")(function* (
  folder: AgentFolder,
  { file, setting }: Sign,
  ours: ReadonlyArray<Addition>
) {
  if (!(yield* folder.exists(file))) return false
  if (!setting) return true
  const found = valueAt((yield* openSettings(folder, folder.nameOf(file))).settings, setting.path)
  const isOurs = (key: string) => ours.some(({ path }) => isSame(path, [...setting.path, key]))
  const theirs = Array.isArray(found)
    ? found.filter((item) => !ours.some(({ value }) => isSame(item, value)))
    : isRecord(found)
      ? Record.filter(found, (_, key) => !isOurs(String(key)))
      : found
  return setting.matches.test(JSON.stringify(theirs) ?? "")
})
