import { SKIPPED_FOLDERS } from "../targets/fileTypes.ts"
import { hasSecretName } from "../targets/secrets.ts"

// The project is the repository, or else the folder, around what is under review. Its paths are from its root, with `/`.

export interface ProjectListing {
  /** The real path of the project's folder. */
  readonly root: string
  readonly files: ReadonlyArray<string>
  /** A folder outside any repository held more than was looked at. */
  readonly cutShort: boolean
}

/** A file as the code view shows it. Its text is in the review's store, so an anchor may name its hash. */
export interface CodeFile {
  readonly path: string
  /** What comments and feedback call it. */
  readonly anchorPath: string
  readonly text: string
  readonly hash: string
  /** The editor's address for it, with `{line}` still to be filled in. */
  readonly editorUrl: string
}

/** What the top folder of a working tree holds. Where it has both, the first counts. */
export const REPOSITORY_MARKS = [".jj", ".git"]

const LEAVES_OR_IS_STORE = /(^|[\\/])(\.{0,2}|\.git|\.jj)([\\/]|$)|\0/i

/** What its name alone can tell. Version control is asked as well. */
export const mayBeServed = (path: string): boolean => !LEAVES_OR_IS_STORE.test(path) && !hasSecretName(path)

/** With no version control to say what belongs to the project, hidden files and build folders do not. */
export const isPlainlyVisible = (path: string): boolean =>
  path.split("/").every((name) => !name.startsWith(".")) &&
  !path
    .split("/")
    .slice(0, -1)
    .some((folder) => SKIPPED_FOLDERS.has(folder))

export const lineCountOf = (text: string): number =>
  text.split("\n").length - Number(text === "" || text.endsWith("\n"))
