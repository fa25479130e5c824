import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { MOST_COMMITS } from "../../domain/diff/commits.ts"
import type { Commit } from "../../domain/diff/model.ts"
import { type PatchedFile, readPatch } from "../../domain/diff/patch.ts"
import { comparisonOf } from "../../domain/diff/patchComparison.ts"
import type { Comparison } from "../../domain/diff/snapshot.ts"
import type { ForgeFailed } from "../../domain/errors/forge.ts"
import { schemaReason } from "../../domain/errors/reason.ts"
import type { Decode, PullSummary } from "../../domain/forge/api.ts"
import { type Pull, pullName } from "../../domain/forge/pull.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import { withLineFeeds } from "../../domain/text/lines.ts"
import { joined, plural } from "../../domain/text/text.ts"
import { apiOf, askForge, forgeFailure } from "./forgeProgram.ts"

/** GitHub lists no more than this, and it bounds a server that ignores `page`. */
const MOST_FILES = 3000

const linesIn = (file?: PatchedFile): number => (file ? file.additions + file.deletions : -1)

const noticesOf = (pull: Pull, summary: PullSummary, files: ReadonlyArray<PatchedFile>): ReadonlyArray<string> => {
  const missing = (summary.fileCount ?? 0) - files.length
  const unavailable = files.filter(({ stub }) => stub?.reason === "unavailable").length
  const gaps = joined(", and ", [
    (missing > 0 || summary.hasMore) &&
      `listed only ${plural(files.length, "changed file")} and left out ${summary.hasMore ? "the rest" : `${missing} more`}`,
    unavailable > 0 && `sent no lines for ${plural(unavailable, "changed file")}`
  ])
  if (gaps) return [`${pull.host} ${gaps}. To see everything, check the branch out and review it there.`]
  return files.length === 0 ? [`${pull.host} says that this request changes no files.`] : []
}

/** Names the head and the branch that it goes into, so it changes with every push. */
export const comparedIn = (pull: Pull, { from, head, into }: PullSummary): string =>
  joined(" ", [
    `The branch ${from}`,
    head && `(${head.slice(0, 7)})`,
    `of ${pullName(pull)} against its merge-base with ${into}`
  ])

const callsTo = (pull: Pull, variables: Variables) => {
  const text = (call: ReadonlyArray<string>): Effect.Effect<string, ForgeFailed> =>
    Effect.map(askForge(pull, variables, call), (bytes) => new TextDecoder().decode(bytes))
  const decoded = <A>(call: ReadonlyArray<string>, decode: Decode<A>): Effect.Effect<A, ForgeFailed> =>
    Effect.flatMap(text(call), (json) =>
      Either.mapLeft(decode(json), (error) => forgeFailure(pull, "badAnswer", schemaReason(error)))
    )
  return { text, decoded }
}

export const pullSummary = (pull: Pull, variables: Variables): Effect.Effect<PullSummary, ForgeFailed> =>
  callsTo(pull, variables).decoded(apiOf(pull).summaryCall(pull), apiOf(pull).summary)

/** A review can do without the list, so a failure is only a notice. */
const historyOfPull = Effect.fn("pullChanges.historyOfPull")(function* (
  pull: Pull,
  variables: Variables,
  summary: PullSummary
) {
  const { commitsPath, commits: decode, pageSize, listsNewestFirst } = apiOf(pull)
  const tidy = (text: string): string => withLineFeeds(text).trimEnd()
  const description = summary.description.trim() ? tidy(`${summary.title}\n\n${summary.description}`) : undefined
  const commits: Array<Commit> = []
  for (let page = 1; commits.length === (page - 1) * pageSize && commits.length <= MOST_COMMITS; page++) {
    const call = [`${commitsPath(pull)}?per_page=${pageSize}&page=${page}`]
    const listed = yield* Effect.either(callsTo(pull, variables).decoded(call, decode))
    if (Either.isLeft(listed))
      return { description, notices: [`Its commits could not be listed. ${listed.left.reason}`] }
    commits.push(...listed.right.map((commit) => ({ ...commit, message: tidy(commit.message) })))
  }
  return { description, commits: listsNewestFirst ? commits.reverse() : commits, notices: [] }
})

/** The hunks from one commit of a request to a later one. */
export const pullChangesBetween = Effect.fn("pullChangesBetween")(function* (
  pull: Pull,
  variables: Variables,
  { from, to, compared }: Record<"from" | "to" | "compared", string>
) {
  const api = apiOf(pull)
  const { files, isCutShort } = yield* callsTo(pull, variables).decoded(api.compareCall(pull, from, to), api.compared)
  const notices = isCutShort
    ? [`${pull.host} listed only ${plural(files.length, "changed file")}, and may have left some out.`]
    : []
  return comparisonOf(compared, { files, notices })
})

/** What a pull or merge request changes. Its diff is exact, and its list of files stands in where that falls short. */
export const pullChanges = Effect.fn("pullChanges")(function* (pull: Pull, variables: Variables) {
  const api = apiOf(pull)
  const { text, decoded } = callsTo(pull, variables)
  const summary = yield* pullSummary(pull, variables)
  // GitHub refuses a large diff, GitLab cuts one short, and an older GitLab has no such call.
  const diff = yield* text(api.diffCall(pull)).pipe(
    Effect.map((patch) => Either.getOrUndefined(readPatch(patch))?.files),
    Effect.catchIf(
      ({ problem }) => problem === "refused" || problem === "notFound" || problem === "badAnswer",
      () => Effect.succeed(undefined)
    )
  )

  const files = new Map(diff?.map((file) => [file.path, file]))
  const lineCount = [...files.values()].reduce((sum, file) => sum + linesIn(file), 0)
  const isShort = files.size < (summary.fileCount ?? Number.POSITIVE_INFINITY) || lineCount < (summary.lineCount ?? 0)
  if (!diff || isShort) {
    // Page by page, since what `--paginate` prints differs between the programs and their versions.
    for (let page = 1; page <= MOST_FILES / api.pageSize; page++) {
      const listed = yield* decoded([`${api.filesPath(pull)}?per_page=${api.pageSize}&page=${page}`], api.files)
      // A diff that was cut between two hunks still reads as a whole one.
      for (const file of listed) if (linesIn(file) > linesIn(files.get(file.path))) files.set(file.path, file)
      if (listed.length < api.pageSize) break
    }
  }
  if (files.size === 0 && (summary.fileCount !== 0 || summary.head === undefined))
    return yield* forgeFailure(
      pull,
      "badAnswer",
      "It lists no files. Either nothing changed, or the diff is not ready yet."
    )

  const all = [...files.values()]
  const { title, head } = summary
  const history = yield* historyOfPull(pull, variables, summary)
  const notices = [...noticesOf(pull, summary, all), ...history.notices]
  const comparison = comparisonOf(comparedIn(pull, summary), { ...history, files: all, notices })
  // A forge may list a file with neither its lines nor an id. Then any push may have changed it.
  const identified = comparison.files.map((file) => (file.stub && !file.newId ? { ...file, newId: head } : file))
  return { title, hunks: { ...comparison, head, files: identified } satisfies Comparison as Comparison }
})
