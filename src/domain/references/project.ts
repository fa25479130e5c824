import { distance } from "fastest-levenshtein"
import { nearNames } from "../text/nearest.ts"

/** A project's files, arranged for look-ups by name. Paths lead from the root, with `/`. A folder's ends in `/`. */
export interface Project {
  /** The absolute path of the root. Without it, no absolute path is found. */
  readonly root: string | undefined
  readonly paths: ReadonlySet<string>
  /** Files and folders by their last part. */
  readonly byName: ReadonlyMap<string, ReadonlyArray<string>>
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/", path.length - 2) + 1)

export const folderOf = (path: string): string => path.slice(0, -nameOf(path).length)

export const projectOf = (files: Iterable<string>, root?: string): Project => {
  const paths = new Set<string>()
  const byName = new Map<string, Array<string>>()
  for (const file of files) {
    for (let path = file; path !== "" && !paths.has(path); path = folderOf(path)) {
      paths.add(path)
      const name = nameOf(path)
      const namesakes = byName.get(name)
      if (namesakes) namesakes.push(path)
      else byName.set(name, [path])
    }
  }
  return { root, paths, byName }
}

/** The paths whose last parts are these. */
export const endingIn = ({ byName }: Project, tail: string): ReadonlyArray<string> =>
  (byName.get(nameOf(tail)) ?? []).filter((path) => path === tail || path.endsWith(`/${tail}`))

/** The files under a folder, the shallowest first. */
export const filesUnder = ({ paths }: Project, folder: string): ReadonlyArray<string> =>
  [...paths]
    .filter((path) => path.startsWith(folder) && !path.endsWith("/"))
    .sort((one, other) => one.split("/").length - other.split("/").length)

const stemOf = (name: string): string => name.replace(/(?<=.)\.\w+$/, "").toLowerCase()

/** Up to three paths that may have been meant: the same name elsewhere, another extension, or a slip. */
export const nearPaths = ({ byName }: Project, path: string): ReadonlyArray<string> => {
  const [name, folder] = [nameOf(path), folderOf(path)]
  const names = [...byName.keys()].filter((other) => other.endsWith("/") === name.endsWith("/"))
  const [stem, parts] = [stemOf(name), new Set(folder.split("/"))]
  // A large project has some name within three slips of any other, so only a neighbour may differ that much.
  const mostSlips = folder === "" ? 2 : 1
  const neighbours = names.filter(
    (other) => folder !== "" && byName.get(other)?.some((each) => each.endsWith(folder + other))
  )
  const slips = [
    ...nearNames(name, neighbours),
    ...nearNames(name, names).filter((other) => distance(name, other) <= mostSlips)
  ]
  const shared = (other: string): number =>
    folderOf(other)
      .split("/")
      .filter((part) => parts.has(part)).length
  return [...new Set([name, ...names.filter((other) => stemOf(other) === stem), ...slips])]
    .flatMap((near) => byName.get(near) ?? [])
    .map((near) => ({ near, shared: shared(near) }))
    .sort((one, other) => other.shared - one.shared)
    .slice(0, 3)
    .map(({ near }) => near)
}
