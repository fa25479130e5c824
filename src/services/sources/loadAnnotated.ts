import * as Effect from "effect/Effect"
import { NotLive } from "../../domain/errors/liveApp.ts"
import { FlagConflict } from "../../domain/errors/usage.ts"
import { markdownExtensionsOf } from "../../domain/machine/config.ts"
import type { SlashText } from "../../domain/targets/slash.ts"
import { Settings } from "../Settings.ts"
import { TargetResolver } from "../TargetResolver.ts"
import { loadFiles, loadFolder } from "./documents/material.ts"
import { loadApp, loadUrl } from "./web/material.ts"

interface AnnotateInput {
  readonly root: string
  readonly strict: boolean
  /** Arguments, or the text of a slash command. */
  readonly wording: ReadonlyArray<string> | SlashText
  /** The switches that were given, with their dashes. */
  readonly flags: ReadonlyArray<string>
}

const CONTENT_FLAGS = ["--markdown", "--no-jina", "--render-html", "--jina"]

/** From what was typed to loaded content, the same for every host. */
export const loadAnnotated = Effect.fn("loadAnnotated")(function* ({ root, strict, wording, flags }: AnnotateInput) {
  const has = (flag: string): boolean => flags.includes(flag)
  if (has("--app") && has("--static")) return yield* new FlagConflict({ first: "--app", second: "--static" })
  if (has("--app") && has("--tailscale")) return yield* new FlagConflict({ first: "--app", second: "--tailscale" })
  if (has("--jina") && has("--no-jina")) return yield* new FlagConflict({ first: "--jina", second: "--no-jina" })
  const resolver = yield* TargetResolver
  const options = { root, strict, contentFlags: CONTENT_FLAGS.filter(has) }
  const resolved = yield* "whole" in wording
    ? resolver.resolveText(wording, options)
    : resolver.resolve(wording, options)
  const reading = {
    markdownExtensions: markdownExtensionsOf(yield* (yield* Settings).config),
    convertHtml: has("--markdown")
  }
  if (has("--app") && resolved.kind !== "url") return yield* new NotLive({ reason: "address" })
  if (resolved.kind === "files") return yield* loadFiles(resolved.paths, reading)
  if (resolved.kind === "folder") return yield* loadFolder(resolved.location, reading)
  const mayBeLive = has("--app") || !(has("--static") || has("--markdown") || has("--tailscale"))
  const app = mayBeLive ? yield* loadApp(resolved.location, has("--app")) : undefined
  const jina = has("--jina") || (has("--no-jina") ? false : undefined)
  return app ?? (yield* loadUrl(resolved.location, { jina }))
})
