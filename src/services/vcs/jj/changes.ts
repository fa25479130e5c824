import * as Effect from "effect/Effect"
import { JjFailed } from "../../../domain/errors/diff.ts"
import { systemReason } from "../../../domain/errors/reason.ts"
import type { Checkout } from "../Vcs.ts"
import * as jj from "./runJj.ts"

// What jj knows and git does not: which commits a revset names, their conflicts, and the bookmarks.

export interface Change {
  readonly id: string
  readonly parents: ReadonlyArray<string>
  readonly changeId: string
  readonly author: string
  readonly message: string
  readonly conflicts: ReadonlyArray<string>
}

export interface Bookmark {
  /** As a revset writes it, such as `main` or `main@origin`. */
  readonly name: string
  /** As git writes it, such as `origin/main`. */
  readonly gitName: string
  readonly id: string
}

/** The commit that every history starts with. Git does not have it. */
export const isRoot = (id: string): boolean => /^0+$/.test(id)

/** Every field starts with `self`, since a person's template alias could replace a bare keyword. */
const listed = <Row>(
  checkout: Checkout,
  args: ReadonlyArray<string>,
  fields: Record<keyof Row, string>,
  operation?: string
) => {
  const members = Object.entries(fields).map(([name, value]) => `'"${name}":' ++ json(self.${value})`)
  const template = `'{' ++ ${members.join(" ++ ',' ++ ")} ++ "}\\n"`
  return Effect.tryMap(jj.text(checkout, [...args, "--template", template], operation), {
    try: (output) => output.split("\n").flatMap((line): Array<Row> => (line ? [JSON.parse(line)] : [])),
    catch: (error) => new JjFailed({ reason: systemReason(error) })
  })
}

/** The newest first. */
export const changesIn = (checkout: Checkout, revset: string, most: number, operation?: string) =>
  listed<Change>(
    checkout,
    ["log", "--no-graph", `--limit=${most}`, `--revisions=${revset}`],
    {
      id: "commit_id()",
      parents: "parents().map(|parent| parent.commit_id())",
      changeId: "change_id()",
      author: "author().name()",
      message: "description()",
      conflicts: "conflicted_files().map(|file| file.path())"
    },
    operation
  )

/** For a revset that always names a commit. */
export const changeAt = (checkout: Checkout, revset: string, operation?: string) =>
  Effect.flatMap(changesIn(checkout, revset, 1, operation), ([change]) =>
    change ? Effect.succeed(change) : new JjFailed({ reason: `${revset} names no commit.` })
  )

export const bookmarksIn = Effect.fn("changes.bookmarksIn")(function* (checkout: Checkout) {
  const rows = yield* listed<{ name: string; remote: string | null; ids: ReadonlyArray<string> }>(
    checkout,
    ["bookmark", "list", "--all-remotes"],
    { name: "name()", remote: "remote()", ids: "added_targets().map(|target| target.commit_id())" }
  )
  // The remote `git` is the colocated repository's copy of a local bookmark.
  return rows.flatMap(
    ({ name, remote, ids: [id] }): Array<Bookmark> =>
      id && remote !== "git"
        ? [{ name: remote ? `${name}@${remote}` : name, gitName: remote ? `${remote}/${name}` : name, id }]
        : []
  )
})

/** The folders of the repository's workspaces, as far as jj recorded them. */
export const workspaceRoots = Effect.fn("changes.workspaceRoots")(function* (checkout: Checkout) {
  const rows = yield* listed<{ name: string }>(checkout, ["workspace", "list"], { name: "name()" })
  return yield* Effect.allSuccesses(rows.map(({ name }) => jj.text(checkout, ["workspace", "root", `--name=${name}`])))
})
