import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { flagsOf, usageOf } from "../domain/cli/commands.ts"
import { AmbiguousName, FileNotFound, SearchCutShort, TooManyWords } from "../domain/errors/target.ts"
import { WrongArguments } from "../domain/errors/usage.ts"
import { markdownExtensionsOf } from "../domain/machine/config.ts"
import { formatOf } from "../domain/targets/fileTypes.ts"
import type { SlashText } from "../domain/targets/slash.ts"
import { chooseTargets, type Found } from "../domain/targets/tiers.ts"
import { cleanWord, expandPath, folded, isUrl, readingsOf } from "../domain/targets/words.ts"
import { baseName } from "../domain/text/baseName.ts"
import { nearestFlag, nearNames } from "../domain/text/nearest.ts"
import { Directory } from "./Directory.ts"
import { Environment } from "./Environment.ts"
import { hasReason, readingFrom } from "./files.ts"
import { WALK_LIMIT, walk } from "./folderWalk.ts"
import { Settings } from "./Settings.ts"

/** Each word is looked for on the disk. */
const MOST_WORDS = 5000

export type Resolved =
  | { readonly kind: "url" | "folder"; readonly location: string }
  | { readonly kind: "files"; readonly paths: ReadonlyArray<string> }

export interface ResolveOptions {
  readonly root: string
  readonly strict: boolean
  readonly contentFlags: ReadonlyArray<string>
}

/** The one place where typed words become a target. */
export class TargetResolver extends Effect.Service<TargetResolver>()("TargetResolver", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const environment = yield* Environment
    const settings = yield* Settings
    const directory = yield* Directory

    /** Looks words up under one root, which it walks at most once. */
    const finderIn = Effect.fn("TargetResolver.finderIn")(function* (root: string) {
      const markdownExtensions = markdownExtensionsOf(yield* settings.config)
      const isDocument = (name: string): boolean =>
        ![undefined, "html", "picture"].includes(formatOf(name, markdownExtensions))
      const documents = yield* Effect.cached(walk(directory, root, isDocument))
      const absolute = (reading: string): string => path.resolve(root, expandPath(reading, environment))
      const isSearchable = (reading: string): boolean =>
        isDocument(reading) && !path.isAbsolute(expandPath(reading, environment)) && !/^\.\.[\\/]/.test(reading)

      const atPath = (location: string) =>
        fs.stat(location).pipe(
          Effect.map(({ type }): Found => ({ kind: type === "Directory" ? "folder" : "file", location })),
          // Prose can be too long for a name, or lead through a file. Only a refusal means that something is there.
          Effect.catchAll((error) =>
            hasReason("PermissionDenied")(error) ? Effect.fail(error) : Effect.succeed(undefined)
          ),
          readingFrom(location)
        )

      const bySearch = Effect.fn("TargetResolver.bySearch")(function* (word: string) {
        const wanted = folded(word.replaceAll(path.sep, "/"))
        const { files, cutShort } = yield* documents
        const matches = files
          .filter((file) =>
            wanted.includes("/") ? folded(file) === wanted.replace(/^\.\//, "") : folded(baseName(file)) === wanted
          )
          .sort()
        if (cutShort && matches.length < 2) return yield* new SearchCutShort({ word, limit: WALK_LIMIT, matches })
        return matches[0] === undefined
          ? undefined
          : ({ kind: "search", location: absolute(`./${matches[0]}`), matches } satisfies Found)
      })

      const find = Effect.fn("TargetResolver.find")(function* (word: string) {
        for (const reading of readingsOf(word)) {
          if (isUrl(reading)) return { kind: "url", location: reading } satisfies Found
          const found =
            (yield* atPath(absolute(reading))) ?? (isSearchable(reading) ? yield* bySearch(reading) : undefined)
          if (found) return found
        }
        return undefined
      })

      const near = Effect.fn("TargetResolver.near")(
        function* (word: string) {
          const [reading = ""] = readingsOf(word)
          const candidates = isSearchable(reading)
            ? (yield* documents).files
            : (yield* directory.entries(path.dirname(absolute(reading)))).map(({ name }) =>
                path.join(path.dirname(reading), name)
              )
          return nearNames(reading, candidates, (name) => folded(baseName(name)))
        },
        Effect.orElseSucceed((): ReadonlyArray<string> => [])
      )

      return { find, near, markdownExtensions }
    })

    type Finder = Effect.Effect.Success<ReturnType<typeof finderIn>>

    const choose = Effect.fn("TargetResolver.choose")(function* (
      finder: Finder,
      typed: ReadonlyArray<string>,
      options: ResolveOptions
    ) {
      if (typed.length === 0) return yield* new WrongArguments({ usage: usageOf("annotate") })
      const words = [...new Set(typed.map(cleanWord))]
      if (words.length > MOST_WORDS) return yield* new TooManyWords({ most: MOST_WORDS })
      const probes = yield* Effect.forEach(words, (word) => Effect.map(finder.find(word), (found) => ({ word, found })))
      const hits = yield* chooseTargets(probes, { ...options, markdownExtensions: finder.markdownExtensions }).pipe(
        Effect.catchTag("FileNotFound", ({ words }) =>
          Effect.flatMap(Effect.forEach(words, finder.near), (near) => new FileNotFound({ words, near: near.flat() }))
        )
      )
      for (const { word, found } of hits) {
        if (found.kind === "url" || found.kind === "folder")
          return { kind: found.kind, location: found.location } as Resolved
        if (found.kind === "search" && found.matches.length > 1)
          return yield* new AmbiguousName({ word, matches: found.matches })
      }
      return { kind: "files", paths: hits.map(({ found }) => found.location) } as Resolved
    })

    /** Resolves arguments. None is ever split again. */
    const resolve = (words: ReadonlyArray<string>, options: ResolveOptions) =>
      Effect.flatMap(finderIn(options.root), (finder) => choose(finder, words, options))

    /** Resolves the text of a slash command, which stays one word if it names something as a whole. */
    const resolveText = Effect.fn("TargetResolver.resolveText")(function* (
      { whole, words, strayFlag }: SlashText,
      options: ResolveOptions
    ) {
      const finder = yield* finderIn(options.root)
      const namesTarget = Effect.orElseSucceed(finder.find(cleanWord(whole)), () => undefined)
      const staysWhole = words.length > 0 && (words.length === 1 || strayFlag !== undefined || (yield* namesTarget))
      const flags = flagsOf("annotate")
      return yield* choose(finder, staysWhole ? [whole] : words, options).pipe(
        Effect.catchTag(
          "FileNotFound",
          ({ words, near }) =>
            new FileNotFound({
              words,
              near,
              strayFlag: strayFlag ? { flag: strayFlag, nearest: nearestFlag(strayFlag, flags) } : undefined
            })
        )
      )
    })

    return { resolve, resolveText }
  })
}) {}
