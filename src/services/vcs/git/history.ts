import { resolve } from "node:path"
import * as Effect from "effect/Effect"
import { fieldsOf } from "../../../domain/diff/gitOutput.ts"
import type { DiffType, Scope } from "../../../domain/diff/model.ts"
import { branchNames, REF_FORMAT, type Ref, readRefs, shortName, trunksIn } from "../../../domain/diff/refs.ts"
import { BaseNotFound, CommitNotFound, NothingToCompare } from "../../../domain/errors/diff.ts"
import { nearNames } from "../../../domain/text/nearest.ts"
import type { Checkout } from "../Vcs.ts"
import type { GitError } from "./runGit.ts"
import * as git from "./runGit.ts"

/** A working tree, and where it stands in its history. */
export interface Repository extends git.Placed {
  readonly indexFile: string
  readonly isShallow: boolean
  readonly emptyTree: string
  readonly refs: ReadonlyArray<Ref>
  /** Absent on a detached head. */
  readonly branch: string | undefined
  readonly head: string | undefined
  readonly parent: string | undefined
  readonly mergeHead: string | undefined
}

/** The two ends of a diff. Commits are given by id. */
export interface Range {
  readonly from: string
  readonly to: "worktree" | "index" | { readonly commit: string }
  readonly compared: string
  readonly notices?: ReadonlyArray<string>
  /** The commits that lead from one end to the other, as arguments for `rev-list`. */
  readonly commits?: ReadonlyArray<string> | undefined
}

/** A range's `from`, when that is no commit. */
export const INDEX = "index"

export interface Named {
  readonly name: string
  readonly id: string
}

export const EMPTY_TREES = {
  sha1: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  sha256: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
}

export const label = ({ name, id }: Named): string =>
  id.startsWith(name) ? id.slice(0, 7) : `${shortName(name)} (${id.slice(0, 7)})`

const commitsBetween = (from: string, to: string | undefined): Range["commits"] =>
  to && to !== from ? [to, `^${from}`] : undefined

/** Finds a repository, and its head and refs. */
export const openRepository = Effect.fn("history.openRepository")(function* (checkout: Checkout) {
  const [facts, listed, [head, parent, mergeHead]] = yield* Effect.all(
    [
      git.text(checkout, [
        "rev-parse",
        ...["--is-shallow-repository", "--show-object-format", "--show-toplevel", "--git-path", "index"]
      ]),
      git.text(checkout, ["for-each-ref", `--format=${REF_FORMAT}`, "refs/heads", "refs/remotes"]),
      git.commits(checkout, ["HEAD", "HEAD^", "MERGE_HEAD"])
    ],
    { concurrency: "unbounded" }
  )
  const [shallow, format, root = "", indexFile = ""] = facts.split("\n")
  const refs = readRefs(listed)
  // A branch with no commit is not among the refs.
  const branch = head
    ? refs.find(({ isCurrent }) => isCurrent)?.name
    : yield* git.text(checkout, ["symbolic-ref", "--quiet", "HEAD"])
  return {
    root: resolve(root),
    variables: checkout.variables,
    indexFile: resolve(checkout.root, indexFile),
    isShallow: shallow === "true",
    emptyTree: EMPTY_TREES[format === "sha256" ? format : "sha1"],
    refs,
    branch: shortName(branch ?? "") || undefined,
    head,
    parent,
    mergeHead
  } satisfies Repository as Repository
})

const commitNamed = Effect.fn("history.commitNamed")(function* (
  repository: Repository,
  name: string,
  NotFound: typeof BaseNotFound | typeof CommitNotFound
) {
  // Git stops at some names that it cannot resolve, such as `@{upstream}`.
  const [id] = yield* Effect.catchTag(git.commits(repository, [name]), "GitFailed", () => Effect.succeed([]))
  if (id) return { name, id }
  const names = branchNames(repository.refs)
  const near = new Set([...names.filter((other) => other.endsWith(`/${name}`)), ...nearNames(name, names)])
  return yield* new NotFound({ ref: name, near: [...near] })
})

/** The latest commit that `ours` shares with any of the bases. */
const forkPoint = Effect.fn("history.forkPoint")(function* (
  repository: Repository,
  bases: ReadonlyArray<Named>,
  ours: Array<string>
) {
  const points = yield* Effect.forEach(
    bases,
    ({ id }) => (id === ours.join() ? Effect.succeed(id) : git.text(repository, ["merge-base", id, ...ours])),
    { concurrency: "unbounded" }
  )
  const distinct = [...new Set(points.filter(Boolean))]
  const [id] =
    distinct.length > 1
      ? (yield* git.text(repository, ["merge-base", "--independent", ...distinct])).split("\n")
      : distinct
  const base = bases[points.indexOf(id ?? "-")]
  return id && base ? { name: base.name, id } : undefined
})

/** The commits that a diff type means in a repository. */
export const rangeOf = Effect.fn("history.rangeOf")(function* (repository: Repository, scope: Scope) {
  const { diffType, base } = scope
  const { head, mergeHead, emptyTree, refs, branch, isShallow } = repository
  const bases = base === undefined ? trunksIn(refs) : [yield* commitNamed(repository, base, BaseNotFound)]
  const lacking = (lacks: NothingToCompare["lacks"]) => new NothingToCompare({ diffType, lacks })
  const tip = head && { name: branch ?? "HEAD", id: head }
  const named = scope.tip === undefined ? undefined : yield* commitNamed(repository, scope.tip, CommitNotFound)
  const end = named ?? tip
  const committed = end ? Effect.succeed(end) : Effect.fail(lacking("commit"))
  const sinceHead = (to: Range["to"], what: string): Range => ({
    from: head ?? emptyTree,
    to,
    compared: `${what} ${tip ? `against ${label(tip)}` : "in a repository with no commit"}`
  })
  const fork = Effect.fn("history.fork")(function* (...others: Array<string>) {
    const { id } = yield* committed
    if (bases.length === 0) return yield* lacking("trunk")
    const point = yield* forkPoint(repository, bases, [id, ...others])
    return point ?? (yield* lacking(isShallow ? "history" : "ancestor"))
  })

  const ranges: Record<DiffType, () => Effect.Effect<Range, NothingToCompare | GitError>> = {
    "since-base": () =>
      // What a merge in progress brings in from the trunk is not the branch's own change.
      Effect.map(fork(...(mergeHead ? [mergeHead] : [])), (point): Range => {
        const compared = `The working tree against its merge-base with ${label(point)}`
        return { from: point.id, to: "worktree", compared, commits: commitsBetween(point.id, head) }
      }).pipe(
        Effect.catchTag("NothingToCompare", (error) => {
          const notices = head ? [`Only uncommitted changes are shown: ${error.reason}.`] : []
          return base === undefined ? Effect.succeed({ ...sinceHead("worktree", "The working tree"), notices }) : error
        })
      ),
    uncommitted: () => Effect.succeed(sinceHead("worktree", "Uncommitted changes")),
    staged: () => Effect.succeed(sinceHead("index", "Staged changes")),
    unstaged: () => Effect.succeed({ from: INDEX, to: "worktree", compared: "Unstaged changes against the index" }),
    "last-commit": Effect.fn(function* () {
      const last = yield* committed
      const [parent] = named ? yield* git.commits(repository, [`${named.id}^`]) : [repository.parent]
      // To git, the oldest commit of a shallow clone adds every file.
      if (
        !parent &&
        isShallow &&
        /^tree \w+\nparent /.test(yield* git.text(repository, ["cat-file", "commit", last.id]))
      )
        return yield* lacking("history")
      return {
        from: parent ?? emptyTree,
        to: { commit: last.id },
        compared: named ? `The commit ${label(last)}` : `The last commit of ${label(last)}`,
        commits: ["--max-count=1", last.id]
      }
    }),
    branch: Effect.fn("history.branch")(function* () {
      const [last, other] = [yield* committed, bases[0] ?? (yield* lacking("trunk"))]
      return {
        from: other.id,
        to: { commit: last.id },
        compared: `${label(last)} against ${label(other)}`,
        commits: commitsBetween(other.id, last.id)
      }
    }),
    "merge-base": Effect.fn(function* () {
      const [last, point] = [yield* committed, yield* fork()]
      const compared = `${label(last)} against its merge-base with ${label(point)}`
      return { from: point.id, to: { commit: last.id }, compared, commits: commitsBetween(point.id, last.id) }
    }),
    "local-vs-remote": Effect.fn(function* () {
      const wanted = refs.find(({ isCurrent }) => isCurrent)?.upstream
      const upstream = refs.find(({ name }) => name === wanted) ?? (yield* lacking("upstream"))
      const compared = `The working tree against ${label(upstream)}, as last fetched`
      return { from: upstream.id, to: "worktree" as const, compared, commits: commitsBetween(upstream.id, head) }
    }),
    all: () => Effect.succeed({ from: emptyTree, to: "worktree", compared: "Every file in the working tree" })
  }
  return yield* ranges[diffType]()
})

export const hasUncommitted = (checkout: Checkout) =>
  Effect.map(git.text(checkout, ["status", "--porcelain", "--untracked-files=normal"]), Boolean)

/** The repository's other worktrees that have uncommitted changes. */
export const dirtyWorktrees = Effect.fn("history.dirtyWorktrees")(function* ({ root, variables }: Checkout) {
  const listed = yield* git.text({ root, variables }, ["worktree", "list", "--porcelain"])
  const others = listed.split("\n").flatMap((line) => (line.startsWith("worktree ") ? resolve(line.slice(9)) : []))
  return yield* Effect.filter(
    others.filter((other) => other !== root),
    // One that is bare, or whose folder is gone, has nothing to offer.
    (other) => Effect.orElseSucceed(hasUncommitted({ root: other, variables }), () => false),
    { concurrency: 4 }
  )
})

export const pathsBetween = (checkout: Checkout, from: string, to: string) =>
  Effect.map(git.text(checkout, ["diff-tree", "-r", "-z", "--name-only", from, to, "--"]), fieldsOf)
