import type { DiffType } from "./model.ts"

export interface Ref {
  /** In full, such as `refs/heads/main`. */
  readonly name: string
  readonly id: string
  readonly isCurrent: boolean
  /** The full name of what a symbolic ref leads to, or of a branch's upstream. */
  readonly leadsTo: string
  readonly upstream: string
}

export const REF_FORMAT = "%(refname)%00%(objectname)%00%(HEAD)%00%(symref)%00%(upstream)"

export const readRefs = (output: string): ReadonlyArray<Ref> =>
  output
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [name = "", id = "", head, leadsTo = "", upstream = ""] = line.split("\0")
      return { name, id, isCurrent: head === "*", leadsTo, upstream }
    })

export const shortName = (name: string): string => name.replace(/^refs\/(heads|remotes|tags)\//, "")

export const branchNames = (refs: ReadonlyArray<Ref>): ReadonlyArray<string> =>
  refs.filter(({ leadsTo }) => !leadsTo).map(({ name }) => shortName(name))

/** The branch that a word names, in any of the spellings that git takes. */
export const branchNamed = (refs: ReadonlyArray<Ref>, word: string): string | undefined => {
  const ref = [word, `refs/${word}`, `refs/heads/${word}`, `refs/remotes/${word}`, `refs/remotes/${word}/HEAD`]
    .flatMap((wanted) => refs.find(({ name }) => name === wanted) ?? [])
    .at(0)
  return ref && shortName(ref.leadsTo || ref.name)
}

export const USUAL_TRUNKS = ["main", "master", "trunk", "develop"]

/** The trunk as the remotes and this repository have it. Any of them may be behind the others. */
export const trunksIn = (refs: ReadonlyArray<Ref>): ReadonlyArray<Ref> => {
  const remoteHeads = refs.filter(({ name, leadsTo }) => leadsTo && /^refs\/remotes\/[^/]+\/HEAD$/.test(name))
  const head = remoteHeads.find(({ name }) => name === "refs/remotes/origin/HEAD") ?? remoteHeads[0]
  const copiesOf = (branch: string, ...more: ReadonlyArray<string>): ReadonlyArray<Ref> =>
    [
      ...new Set([...more, ...["remotes/origin", "remotes/upstream", "heads"].map((at) => `refs/${at}/${branch}`)])
    ].flatMap((wanted) => refs.find(({ name }) => name === wanted) ?? [])
  const copies = head
    ? copiesOf(head.leadsTo.replace(/^refs\/remotes\/[^/]+\//, ""), head.leadsTo)
    : (USUAL_TRUNKS.map((branch) => copiesOf(branch)).find((found) => found.length > 0) ?? [])
  // On the trunk itself, the changes are what has not been pushed.
  return copies.length > 1 ? copies.filter(({ isCurrent }) => !isCurrent) : copies
}

export const usesBase = (diffType: DiffType): boolean => ["since-base", "branch", "merge-base"].includes(diffType)
