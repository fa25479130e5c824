import type { Changes, ListedFile } from "../../../domain/diff/model.ts"
import { isWithheld } from "../../../domain/diff/secretFiles.ts"
import type { Showing } from "../../../domain/protocol/pageCalls.ts"
import type { Patches } from "../../../domain/protocol/pageProtocol.ts"
import type { RevisionPair } from "../../../domain/review/history.ts"
import { treeRows } from "../../../domain/targets/fileTree.ts"
import { call } from "../../state/call.ts"
import { view } from "../../state/review.ts"
import { DiffFile } from "./DiffFile.ts"
import { messageFilesOf } from "./messageFiles.ts"
import { notesByPath } from "./pins.ts"

// The only module that knows where a file's lines come from.

export interface Comparison extends Pick<Changes, "compared" | "notices"> {
  readonly showing: Showing
  /** Absent for the whole diff. */
  readonly pair: RevisionPair | undefined
  readonly listed: Changes
  /** In the order of the tree. Between two revisions, the unchanged files that have threads come after the others. */
  readonly files: ReadonlyArray<DiffFile>
  readonly changed: ReadonlyArray<DiffFile>
  /** It has the messages too, which are in neither list. */
  readonly byPath: ReadonlyMap<string, DiffFile>
}

const PATCHES_A_CALL = 100

let gathering:
  | { readonly showing: Showing; readonly paths: Array<string>; readonly answer: Promise<Patches> }
  | undefined

/** Patches that are asked for in one go share a call. */
const patchOf = async (showing: Showing, path: string): Promise<string> => {
  if (gathering?.showing !== showing || gathering.paths.length === PATCHES_A_CALL) {
    const paths: Array<string> = []
    const answer = Promise.resolve().then(() => {
      gathering = undefined
      return call("patches", { ...showing, paths })
    })
    gathering = { showing, paths, answer }
  }
  gathering.paths.push(path)
  const patches = await gathering.answer
  if (!Object.hasOwn(patches, path)) throw new Error("The server has no lines for this file.")
  return patches[path] as string
}

/** What each file asks its lines of. One that is kept moves on, so that the server need not hold old revisions. */
const sources = new WeakMap<DiffFile, Showing>()

const startOf = (showing: Showing): number | undefined => ("from" in showing ? showing.from : undefined)

const fileIn = (showing: Showing, change: ListedFile, patches: Patches): DiffFile => {
  const { path, course, version } = change
  const isBetween = "from" in showing
  const given = Object.hasOwn(patches, path) ? patches[path] : undefined
  // An open thread is what a new round is for, even in a file that was ticked off.
  const isOpen = notesByPath
    .peek()
    .get(path)
    ?.some(({ resolved }) => !resolved)
  const file: DiffFile = new DiffFile(change, course === "unchanged" ? "" : given, {
    isBetween,
    name: `${startOf(showing) ?? "full"} ${version} ${path}`,
    startsFolded: isBetween && (isOpen || course === "unchanged") ? !isOpen : undefined,
    hasContext: view.peek().subject.diff?.type !== "patch" && !change.whole,
    patch: () => (isWithheld(change) ? call("secret", { path, version }) : patchOf(sources.get(file) ?? showing, path)),
    side: (side) => call("side", { ...(sources.get(file) ?? showing), path, side })
  })
  return file
}

/** A file that has not changed since `before` keeps what was loaded, unfolded and expanded. */
export const comparisonOf = (showing: Showing, listed: Changes, patches: Patches, before?: Comparison): Comparison => {
  const earlier = before && startOf(before.showing) === startOf(showing) ? before.byPath : undefined
  const byPath = new Map<string, DiffFile>()
  for (const change of listed.files) {
    const { path, course } = change
    const kept = earlier?.get(path)
    if (course === "unchanged" && !kept && !notesByPath.peek().has(path)) continue
    const isSame = kept && JSON.stringify(kept.change) === JSON.stringify(change)
    if (isSame) sources.set(kept, showing)
    byPath.set(path, isSame ? kept : fileIn(showing, change, patches))
  }
  const all = treeRows([...byPath.keys()]).flatMap(({ path }) => byPath.get(path) ?? [])
  const changed = all.filter(({ isUnchanged }) => !isUnchanged)
  const files = [...changed, ...all.filter(({ isUnchanged }) => isUnchanged)]
  for (const message of messageFilesOf(listed, (path) => call("side", { ...showing, path, side: "new" })))
    if (!byPath.has(message.change.path)) byPath.set(message.change.path, message)
  const pair = "from" in showing ? showing : undefined
  return { showing, pair, listed, compared: listed.compared, notices: listed.notices, files, changed, byPath }
}
