import * as Effect from "effect/Effect"
import { SUBMODULE } from "../../../domain/diff/gitOutput.ts"
import { MEGABYTE } from "../../../domain/targets/fileTypes.ts"
import type { Checkout } from "../Vcs.ts"
import * as git from "./runGit.ts"
import { statIn } from "./untrackedFiles.ts"

/** Its path is a byte string. */
export interface IndexEntry {
  readonly mode: string
  readonly id: string
  readonly path: string
}

// A lower-case tag is `assume-unchanged`, and `S` is `skip-worktree`.
const UNUSUAL = new RegExp(`(?:^|\0)(?=[a-zS]|. ${SUBMODULE})(.) (\\d+) (\\w+) 0\t([^\0]*)`, "g")
const MOST_BYTES = 400 * MEGABYTE

/** The entries that git's own diff does not look into: submodules, and files that it was told to overlook. */
export const overlookedEntries = Effect.fn("indexEntries.overlookedEntries")(function* (checkout: Checkout) {
  const listed = yield* git.byteString(checkout, ["ls-files", "-z", "-v", "--stage"], { mostBytes: MOST_BYTES })
  const submodules: Array<IndexEntry> = []
  const hidden: Array<IndexEntry> = []
  for (const [, tag = "", mode = "", id = "", path = ""] of listed.matchAll(UNUSUAL)) {
    if (mode === SUBMODULE) submodules.push({ mode, id, path })
    // What a sparse checkout leaves out has not been deleted.
    else if (tag.toUpperCase() !== "S" || statIn(checkout.root, path)) hidden.push({ mode, id, path })
  }
  return { submodules, hidden }
})
