import { SKIPPED_FOLDERS } from "../targets/fileTypes.ts"
import { hasSecretName } from "../targets/secrets.ts"
import { hasFileExtension, isOtherName, isProduct } from "./fileNames.ts"
import type { Mention } from "./mentions.ts"
import { endingIn, nameOf, type Project } from "./project.ts"

/** A mention that names a file or a folder. */
export interface Reference extends Mention {
  /** What it may mean, from the project's root. A folder ends in `/`. Empty if it is not found. */
  readonly matches: ReadonlyArray<string>
  /** The path as it was looked for: with `/`, and from the root if it was absolute or led upwards. */
  readonly sought: string
  /** Whether it leads there from the document's own folder, as a link must by Markdown's rules. */
  readonly isDirect: boolean
}

/** Folders of the project that relative paths may lead from, besides its root. Each is empty or ends in `/`. */
export interface Origin {
  /** Where the document lies. */
  readonly document?: string | undefined
  /** Where the agent works. */
  readonly agent?: string | undefined
}

/** Undefined if the path leaves the root. */
const joined = (folder: string, path: string): string | undefined => {
  const parts: Array<string> = []
  for (const part of `${folder}${path}`.split("/")) {
    if (part === ".." && parts.pop() === undefined) return undefined
    if (part !== ".." && part !== "." && part !== "") parts.push(part)
  }
  return parts.length === 0 ? undefined : parts.join("/") + (path.endsWith("/") ? "/" : "")
}

const slashed = (path: string): string =>
  path
    .replaceAll("\\", "/")
    .replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, "")
    .replace(/^[a-z]:/i, (drive) => `/${drive.toUpperCase()}`)

// An import leaves these out.
const MODULE_ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".py", ".rs", ".rb", ".md"]

/** What a path may stand for, the likeliest first. */
const spellingsOf = (path: string, { form }: Mention): ReadonlyArray<string> => {
  if (path.endsWith("/")) return [path]
  if (form === "note") return [`${path}.md`, path]
  if (form !== "link" && !path.includes("/")) return [path]
  return [path, `${path}/`, ...(form === "prose" ? [] : MODULE_ENDINGS.map((ending) => path + ending))]
}

/** Whether a path that is not there was meant as one of the project's. Ignored files cannot be checked, so they get no mark. */
const isMissed = (project: Project, path: string, { form, lines }: Mention): boolean => {
  const [first = "", ...others] = path.split("/")
  if (
    hasSecretName(path) ||
    path
      .split("/")
      .slice(0, -1)
      .some((part) => SKIPPED_FOLDERS.has(part))
  )
    return false
  if (form === "link" || form === "note") return true
  if (/[$%@~]/.test(first) || /\w\.(?:com|org|net|io|dev|ai|app)$/.test(first)) return false
  if (others.length === 0)
    return hasFileExtension(path) && /^[\p{L}\d_](?!.*-\.)/u.test(path) && (lines !== undefined || !isOtherName(path))
  if (isProduct(path)) return false
  if (hasFileExtension(path)) return /^\.?[^.]/.test(nameOf(path))
  return form !== "prose" && path.endsWith("/") && project.paths.has(`${first}/`)
}

const lookUp = (
  project: Project,
  { document, agent }: Origin,
  mention: Mention
): Pick<Reference, "matches" | "sought"> | undefined => {
  const { form } = mention
  const firstFound = (path: string, find: (spelling: string) => ReadonlyArray<string>): ReadonlyArray<string> => {
    for (const spelling of spellingsOf(path, mention)) {
      const found = find(spelling)
      if (found.length > 0) return found
    }
    return []
  }
  const exactly = (paths: ReadonlyArray<string>): ReadonlyArray<string> => [
    ...new Set(paths.flatMap((path) => firstFound(path, (spelling) => (project.paths.has(spelling) ? [spelling] : []))))
  ]
  const outcome = (sought: string, matches: ReadonlyArray<string>) =>
    matches.length > 0 || isMissed(project, sought, mention) ? { sought, matches } : undefined

  // Agents write `@a/b.ts`, and bundlers `@/a/b.ts`.
  const written = slashed(mention.path)
  const path = project.byName.has(`${written.split("/")[0]}/`) ? written : written.replace(/^@\/?(?=.)/, "")
  if (path.startsWith("/")) {
    const root = project.root && `${slashed(project.root).replace(/\/$/, "")}/`
    const inside = root && path.startsWith(root) ? joined("", path.slice(root.length)) : undefined
    if (inside) return outcome(inside, exactly([inside]))
    // `/src/a.ts` may lead from the root. `/api/users` is a route, and `/etc/hosts` is not the project's.
    const fromRoot = path.slice(1)
    const isThere = project.paths.has(fromRoot) && (form === "link" || /\.\w+$|\/.+\/$/.test(path))
    return isThere ? { sought: fromRoot, matches: [fromRoot] } : undefined
  }

  const candidates = [document, agent, ""].flatMap((folder) =>
    folder === undefined ? [] : (joined(folder, path) ?? [])
  )
  const exact = exactly(candidates)
  // Outside a link, `../b.ts` mostly leads from another file that the plan speaks of.
  const tail = form === "link" && path.startsWith("../") ? candidates[0] : joined("", path.replace(/^(?:\.\.\/)+/, ""))
  if (tail === undefined) return undefined
  // A link has one meaning, by Markdown's rules.
  if (exact.length > 0) return { sought: tail, matches: form === "link" ? exact.slice(0, 1) : exact }
  // `client/server` in a sentence is no folder, unless it leads from the root.
  const isLoose = form === "prose" && !/\.\w+$|\/$/.test(path) && path.includes("/")
  const matches = isLoose ? [] : firstFound(tail, (spelling) => endingIn(project, spelling))
  const mayLeaveRoot = path.startsWith("../") && form !== "link"
  return mayLeaveRoot && matches.length === 0 ? undefined : outcome(tail, matches)
}

/** Keeps the mentions that name a file or a folder, found or not, and drops those that are prose. */
export const resolveMentions = (
  mentions: ReadonlyArray<Mention>,
  project: Project,
  origin: Origin = {}
): ReadonlyArray<Reference> => {
  const known = new Map<string, ReturnType<typeof lookUp>>()
  return mentions.flatMap((mention) => {
    const key = `${mention.form} ${mention.lines !== undefined} ${mention.path}`
    if (!known.has(key)) known.set(key, lookUp(project, origin, mention))
    const found = known.get(key)
    if (!found) return []
    const isDirect = mention.path.startsWith("/") || found.matches[0] === joined(origin.document ?? "", mention.path)
    return { ...mention, ...found, isDirect }
  })
}
