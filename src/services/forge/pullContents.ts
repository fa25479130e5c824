import * as Effect from "effect/Effect"
import { SUBMODULE } from "../../domain/diff/gitOutput.ts"
import { unpatched } from "../../domain/diff/patchComparison.ts"
import { isSecret } from "../../domain/diff/secretFiles.ts"
import { type Comparison, type FileChange, HUGE_BYTES } from "../../domain/diff/snapshot.ts"
import type { ForgeFailed } from "../../domain/errors/forge.ts"
import type { Pull } from "../../domain/forge/pull.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { holdsPrivateKey } from "../../domain/targets/secrets.ts"
import { joined, plural } from "../../domain/text/text.ts"
import { apiOf, askForge } from "./forgeProgram.ts"

// Each file is a request, made before its revision is shown.
const MOST_FILES = 200
const MOST_BYTES = 20 * MEGABYTE
const MOST_SECONDS = 20
const AT_ONCE = 8

/** The hunks of an added or deleted file are all of it. */
const hasMoreLines = ({ status, patch, newMode }: FileChange): boolean =>
  patch !== "" && status !== "added" && status !== "deleted" && newMode !== SUBMODULE

/** Adds the text around the hunks. A file that cannot be had keeps its hunks, and a notice says so. */
export const withWholeFiles = Effect.fn("pullContents.withWholeFiles")(function* (
  pull: Pull,
  variables: Variables,
  comparison: Comparison
) {
  const { head } = comparison
  if (!head) return comparison
  const wanted = comparison.files.filter((file) => hasMoreLines(file) && !isSecret(file))
  const oldTexts = new Map<FileChange, string>()
  let room = MOST_BYTES
  const refusals: Array<ForgeFailed> = []

  const fetchOne = Effect.fn("pullContents.fetchOne")(function* (file: FileChange) {
    if (room <= 0 || refusals.some(({ problem }) => problem === "rateLimited")) return
    const answer = yield* Effect.either(askForge(pull, variables, apiOf(pull).contentsCall(pull, head, file.path)))
    if (answer._tag === "Left") return void refusals.push(answer.left)
    // The head's text and the patch give the merge-base's, which GitHub's `base.sha` is not.
    const old = answer.right.length > HUGE_BYTES ? undefined : unpatched(answer.right.toString(), file.patch)
    if (old === undefined || holdsPrivateKey(old)) return
    room -= old.length
    oldTexts.set(file, old)
  })
  yield* Effect.forEach(wanted.slice(0, MOST_FILES), fetchOne, { concurrency: AT_ONCE, discard: true }).pipe(
    Effect.timeoutOption(`${MOST_SECONDS} seconds`)
  )

  const lacking = wanted.filter((file) => !oldTexts.has(file))
  const notice = joined(" ", [
    `Context cannot be expanded in ${plural(lacking.length, "file")} that could not be fetched whole, such as ${lacking[0]?.path}.`,
    refusals[0]?.said
  ])
  return {
    ...comparison,
    notices: lacking.length > 0 ? [...comparison.notices, notice] : comparison.notices,
    files: comparison.files.map((file) => ({ ...file, oldText: oldTexts.get(file) }))
  } satisfies Comparison
})
