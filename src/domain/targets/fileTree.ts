import { folded } from "./words.ts"

export interface TreeRow {
  /** A file's path, or a folder's with its last `/`. */
  readonly path: string
  /** Folders that hold nothing but one folder share a row, so this may have several parts. */
  readonly name: string
  readonly depth: number
  readonly isFolder: boolean
}

interface Folder {
  readonly folders: Map<string, Folder>
  readonly files: Array<string>
}

/** Folders first, then files, each by name. */
export const treeRows = (paths: ReadonlyArray<string>): ReadonlyArray<TreeRow> => {
  const root: Folder = { folders: new Map(), files: [] }
  for (const path of paths) {
    const names = path.split("/")
    const file = names.pop() as string
    let folder = root
    for (const name of names) {
      const next = folder.folders.get(name) ?? { folders: new Map(), files: [] }
      folder.folders.set(name, next)
      folder = next
    }
    folder.files.push(file)
  }
  const byName = new Intl.Collator("en", { numeric: true }).compare
  const rows: Array<TreeRow> = []
  const list = ({ folders, files }: Folder, prefix: string, depth: number): void => {
    for (let [name, folder] of [...folders].sort(([a], [b]) => byName(a, b))) {
      while (folder.files.length === 0 && folder.folders.size === 1) {
        const [[inner, only]] = [...folder.folders] as [[string, Folder]]
        name = `${name}/${inner}`
        folder = only
      }
      rows.push({ path: `${prefix}${name}/`, name, depth, isFolder: true })
      list(folder, `${prefix}${name}/`, depth + 1)
    }
    for (const name of files.sort(byName)) rows.push({ path: prefix + name, name, depth, isFolder: false })
  }
  list(root, "", 0)
  return rows
}

/**
 * A path passes if it holds all the filter's words. A word that starts with `./` must start the path, and commas part
 * alternatives. Nothing for a filter with no words.
 */
export const filterOf = (filter: string): ((path: string) => boolean) | undefined => {
  const alternatives = folded(filter)
    .split(",")
    .map((words) => words.split(/\s+/).filter(Boolean))
    .filter((words) => words.length > 0)
  if (alternatives.length === 0) return undefined
  const holds = (path: string, word: string): boolean =>
    word.startsWith("./") ? path.startsWith(word.slice(2)) : path.includes(word)
  return (path) => alternatives.some((words) => words.every((word) => holds(folded(path), word)))
}

/** With a filter, the files that pass it and the folders above them. Else what no closed folder hides. */
export const visibleRows = (
  rows: ReadonlyArray<TreeRow>,
  filter: string,
  closed: ReadonlySet<string>
): ReadonlyArray<TreeRow> => {
  const passes = filterOf(filter)
  if (!passes) {
    let hiddenBelow = Number.POSITIVE_INFINITY
    return rows.filter(({ path, depth }) => {
      if (depth > hiddenBelow) return false
      hiddenBelow = closed.has(path) ? depth : Number.POSITIVE_INFINITY
      return true
    })
  }
  const kept: Array<TreeRow> = []
  for (const row of rows.toReversed()) {
    if (row.isFolder ? kept.at(-1)?.path.startsWith(row.path) : passes(row.path)) kept.push(row)
  }
  return kept.reverse()
}

export const withSlashes = (path: string): string => (/^[a-z]:\\|^\\\\/i.test(path) ? path.replaceAll("\\", "/") : path)

/** The folder that holds all the paths, with its last `/`. */
export const commonFolder = (paths: ReadonlyArray<string>): string =>
  paths.reduce(
    (common, path) => {
      let folder = common
      while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "")
      return folder
    },
    paths[0]?.replace(/[^/]*$/, "") ?? ""
  )
