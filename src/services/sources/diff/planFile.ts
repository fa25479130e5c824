import { resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { PlanNotRead } from "../../../domain/errors/plan.ts"
import { markdownExtensionsOf } from "../../../domain/machine/config.ts"
import { cleanWord, expandPath, readingsOf } from "../../../domain/targets/words.ts"
import { Environment } from "../../Environment.ts"
import { Settings } from "../../Settings.ts"
import { DocumentReader } from "../documents/DocumentReader.ts"

/** Reads what `--plan` names, by the rules for any document. */
export const loadPlan = Effect.fn("planFile.loadPlan")(function* (root: string, word: string) {
  if (word === "none") return word
  const fs = yield* FileSystem
  const environment = yield* Environment
  const locations = readingsOf(cleanWord(word)).map((reading) => resolve(root, expandPath(reading, environment)))
  const [location] = yield* Effect.filter(locations, (each) => Effect.isSuccess(fs.stat(each)))
  if (!location) return yield* new PlanNotRead({ word, reason: "missing" })
  const markdownExtensions = markdownExtensionsOf(yield* (yield* Settings).config)
  const { path, text } = yield* (yield* DocumentReader).read(location, { markdownExtensions, convertHtml: true })
  return text.trim() === "" ? yield* new PlanNotRead({ word, reason: "empty" }) : { path, text }
}, Effect.provide(DocumentReader.Default))
