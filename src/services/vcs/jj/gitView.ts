import { appendFile, mkdir, readFile, stat, utimes, writeFile } from "node:fs/promises"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import { fieldsOf } from "../../../domain/diff/gitOutput.ts"
import { EMPTY_TREES, type Repository } from "../git/history.ts"
import * as git from "../git/runGit.ts"
import { inTemporaryFolder, scratchIndex } from "../git/untrackedFiles.ts"
import type { Checkout } from "../Vcs.ts"
import type { Change } from "./changes.ts"
import * as jj from "./runJj.ts"

// Git reads a workspace through a temporary git folder that borrows the repository's objects. So it sees the edits that
// jj has not recorded yet, and whatever it writes goes into that folder.

/** Jujutsu commits a file's bytes as they are. */
const ATTRIBUTES = "* -text -filter -ident -working-tree-encoding\n"

const INNER_WORKSPACE = "/.jj/working_copy/type"

const folderOf = ({ indexFile }: Repository): string => dirname(indexFile)

const write = (view: Repository, name: string, text: string) =>
  inTemporaryFolder(() => appendFile(join(folderOf(view), name), text))

const quoted = (path: string): string => JSON.stringify(path.replaceAll("\\", "/"))

/** Git's tree of a conflicted commit has one side of each file, and jj's records. This puts in its place what jj shows. */
export const showConflicts = Effect.fn("gitView.showConflicts")(function* (
  view: Repository,
  { id, conflicts }: Change
) {
  if (conflicts.length === 0) return
  const index = yield* scratchIndex(undefined)
  const tree = yield* git.text(view, ["rev-parse", `${id}^{tree}`])
  yield* git.bytes(view, ["read-tree", tree], { index })
  const staged = fieldsOf(yield* git.text(view, ["ls-files", "-z", "--stage"], { index }))
  const records = staged.filter((entry) => /^[^\t]*\t(\.jjconflict-[^/]*\/|JJ-CONFLICT-README$)/.test(entry))
  // It has been replaced already.
  if (records.length === 0) return
  const marked = yield* Effect.forEach(
    conflicts,
    Effect.fn(function* (path) {
      const input = yield* jj.bytes(view, [
        "file",
        "show",
        `--revision=${id}`,
        "--template=''",
        `root-file:${JSON.stringify(path)}`
      ])
      const mode = staged.some((entry) => entry.startsWith("100755") && entry.endsWith(`\t${path}`)) ? 100755 : 100644
      return `${mode} ${yield* git.text(view, ["hash-object", "-w", "--stdin"], { input })}\t${path}`
    }),
    { concurrency: 4 }
  )
  const input = [...records.map((entry) => entry.replace(/^\d+/, "0")), ...marked].map((entry) => `${entry}\0`).join("")
  yield* git.bytes(view, ["update-index", "-z", "--index-info"], { index, input })
  yield* git.bytes(view, ["update-ref", `refs/replace/${tree}`, yield* git.text(view, ["write-tree"], { index })])
}, Effect.scoped)

/** Lasts as long as the scope. It can read commits, and shows the conflicts of those that are given. */
export const viewOf = Effect.fn("gitView.viewOf")(function* (workspace: Checkout, changes: ReadonlyArray<Change> = []) {
  const store = yield* jj.text(workspace, ["git", "root"])
  const through = (GIT_DIR: string): git.Placed => ({ ...workspace, place: { GIT_DIR, GIT_WORK_TREE: workspace.root } })
  const asked = ["rev-parse", "--show-object-format", "--path-format=absolute", "--git-common-dir"]
  const [format, shared = store] = (yield* git.text(through(store), asked)).split("\n")
  const indexFile = yield* scratchIndex(undefined)
  const view: Repository = {
    ...through(dirname(indexFile)),
    indexFile,
    emptyTree: EMPTY_TREES[format === "sha256" ? format : "sha1"],
    isShallow: false,
    refs: [],
    branch: undefined,
    head: undefined,
    parent: undefined,
    mergeHead: undefined
  }
  const files = {
    HEAD: "ref: refs/heads/none\n",
    config: `[include]\npath = ${quoted(join(shared, "config"))}\n[core]\nrepositoryFormatVersion = 1\nbare = false\nsparseCheckout = false\nuseReplaceRefs = true\n[extensions]\nobjectFormat = ${format}\n`,
    "objects/info/alternates": `${join(shared, "objects")}\n`
  }
  yield* inTemporaryFolder(async () => {
    const at = (name: string): string => join(folderOf(view), name)
    for (const name of ["objects/info", "refs", "info"]) await mkdir(at(name), { recursive: true })
    for (const [name, text] of Object.entries(files)) await writeFile(at(name), text)
    await writeFile(at("info/exclude"), await readFile(join(shared, "info/exclude")).catch(() => ""))
  })
  yield* write(view, "info/exclude", "\n/.jj\n")
  yield* write(view, "info/attributes", ATTRIBUTES)
  for (const change of changes) yield* showConflicts(view, change)
  return view
})

/** Each workspace's latest index. Its file times spare git from reading every file at every look. */
const indexes = new Map<
  string,
  { readonly id: string; readonly sparse: string; readonly bytes: Buffer; readonly seconds: number }
>()

/** What a sparse workspace leaves out has not been deleted. */
const skipOutside = Effect.fn("gitView.skipOutside")(function* (view: Repository, sparse: string) {
  const present = sparse.split("\n").flatMap((path) => (path ? `:(exclude,literal)${path}` : []))
  const input = yield* git.bytes(view, ["ls-files", "-z", "--", ".", ...present])
  yield* git.bytes(view, ["update-index", "-z", "--skip-worktree", "--stdin"], { input })
})

const fillIndex = Effect.fn("gitView.fillIndex")(function* (view: Repository, { id }: Change) {
  const { root, indexFile } = view
  const sparse = yield* jj.text(view, ["sparse", "list"])
  const known = indexes.get(root)
  if (known?.sparse === sparse) {
    yield* inTemporaryFolder(async () => {
      await writeFile(indexFile, known.bytes)
      // Git looks again at files that are as new as the index. A newer copy would hide their changes.
      await utimes(indexFile, known.seconds, known.seconds)
    })
    if (known.id === id) return
  }
  yield* git.bytes(view, ["read-tree", "--reset", id])
  if (sparse !== ".") yield* skipOutside(view, sparse)
  yield* git.bytes(view, ["update-index", "-q", "--refresh"])
  const [bytes, { mtimeMs }] = yield* inTemporaryFolder(() => Promise.all([readFile(indexFile), stat(indexFile)]))
  indexes.set(root, { id, sparse, bytes, seconds: Math.floor(mtimeMs / 1000) })
})

/** A view that can read the disk too, with the working-copy change as its head. `inner` workspaces are left out, as by jj. */
export const diskViewOf = Effect.fn("gitView.diskViewOf")(function* (
  workspace: Checkout,
  working: Change,
  others: ReadonlyArray<Change> = []
) {
  const view = yield* viewOf(workspace, [working, ...others])
  yield* inTemporaryFolder(() => writeFile(join(folderOf(view), "HEAD"), `${working.id}\n`))
  yield* fillIndex(view, working)
  const found = yield* git.text(view, ["ls-files", "-z", "--others", "--exclude-standard", "--", `*${INNER_WORKSPACE}`])
  const inner = fieldsOf(found).map((path) => path.slice(0, -INNER_WORKSPACE.length))
  yield* write(view, "info/exclude", inner.map((path) => `/${path.replace(/[\\*?[]/g, "\\$&")}/\n`).join(""))
  return { view, inner }
})
