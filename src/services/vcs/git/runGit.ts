import { existsSync } from "node:fs"
import { devNull } from "node:os"
import * as Effect from "effect/Effect"
import { DiffTooLarge, GitFailed, GitMissing, NotARepository } from "../../../domain/errors/diff.ts"
import { type Variables, variablesWhere } from "../../../domain/machine/variables.ts"
import { MEGABYTE } from "../../../domain/targets/fileTypes.ts"
import { type Ended, runProgram } from "../../Process.ts"
import type { Checkout } from "../Vcs.ts"

// Runs git so that it only reads, whatever the person's settings.

/** A checkout whose git folder is not where git would look for it. */
export interface Placed extends Checkout {
  readonly place?: { readonly GIT_DIR: string; readonly GIT_WORK_TREE: string }
}

interface GitOptions {
  readonly input?: Uint8Array | string
  /** Another index than the repository's. */
  readonly index?: string | undefined
  readonly mostBytes?: number
}

export type GitError = GitMissing | GitFailed | NotARepository | DiffTooLarge

// `GIT_DIR`, `GIT_DIFF_OPTS` and their like are left out, since they would change what is shown.
const SYSTEM =
  "PATH|PATHEXT|HOME|USER|LOGNAME|USERPROFILE|(LOCAL)?APPDATA|PROGRAMDATA|SYSTEMROOT|TMPDIR|TEMP|TMP|XDG_\\w+|DEVELOPER_DIR|SUDO_UID"
const OWN = "GIT_(CONFIG_\\w+|EXEC_PATH|CEILING_DIRECTORIES|DISCOVERY_ACROSS_FILESYSTEM|LFS_\\w+)"
// In a partial clone, a diff fetches the contents that it lacks.
const NETWORK =
  "(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|CURL_CA_BUNDLE|GIT_(SSH\\w*|SSL_\\w+|PROXY_\\w+|HTTP_\\w+|ALLOW_PROTOCOL|NO_LAZY_FETCH)"
const LOGIN =
  "SSH_(AUTH_SOCK|ASKPASS\\w*)|GIT_(ASKPASS|TERMINAL_PROMPT)|VSCODE_GIT_\\w+|GCM_\\w+|(GH|GITHUB|GITLAB)_(ENTERPRISE_)?TOKEN|" +
  "(GH|GLAB)_CONFIG_DIR|DBUS_SESSION_BUS_ADDRESS|DISPLAY|GNUPGHOME|KRB5CCNAME"

const NEEDED = new RegExp(`^(${[SYSTEM, OWN, NETWORK, LOGIN].join("|")})$`, "i")

export const gitVariables = (variables: Variables): Readonly<Record<string, string>> =>
  variablesWhere(variables, (name) => NEEDED.test(name))

// Plumbing commands ignore most settings. These would still change their output, run a program or write to `.git`.
const SETTINGS = [
  "core.quotePath=true",
  "core.fsmonitor=",
  `core.hooksPath=${devNull}`,
  "core.splitIndex=false",
  "core.ignoreStat=false",
  "core.safecrlf=false",
  "index.sparse=false",
  "diff.suppressBlankEmpty=false",
  "status.showUntrackedFiles=normal"
].flatMap((setting) => ["-c", setting])

/** Long enough for a partial clone to fetch what a diff needs. */
export const LIMITS = { seconds: 120, mostBytes: 50 * MEGABYTE }

export const run = (
  { root, variables, place }: Placed,
  args: ReadonlyArray<string>,
  { input, index, mostBytes = LIMITS.mostBytes }: GitOptions = {}
): Effect.Effect<Ended, GitError> => {
  const env = { ...gitVariables(variables), ...place, LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_INDEX_FILE: index }
  const failure = (reason: string, problem?: string): GitError => {
    if (problem === "tooMuchOutput") return new DiffTooLarge({ limit: `${mostBytes / MEGABYTE}MB` })
    if (!existsSync(root) || /^fatal: (not a git repository|this operation must be run in a work tree)/.test(reason))
      return new NotARepository({ path: root })
    if (problem === "missing") return new GitMissing()
    return new GitFailed({ command: args.find((arg) => /^[a-z-]+$/.test(arg) && arg !== "-c") ?? "", reason })
  }
  return runProgram({
    file: "git",
    args: [...SETTINGS, ...args],
    cwd: root,
    env,
    input,
    seconds: LIMITS.seconds,
    mostBytes
  }).pipe(
    Effect.mapError(({ message, problem }) => failure(message, problem)),
    // Exit 1 with nothing said is git's "no": no such ref, no common ancestor.
    Effect.filterOrFail(
      ({ code, stderr }) => code === 0 || (code === 1 && !stderr),
      ({ complaint }) => failure(complaint)
    )
  )
}

export const bytes = (checkout: Checkout, args: ReadonlyArray<string>, options?: GitOptions) =>
  Effect.map(run(checkout, args, options), ({ stdout }) => stdout)

/** One character for each byte, since names and contents need not be UTF-8. */
export const byteString = (checkout: Checkout, args: ReadonlyArray<string>, options?: GitOptions) =>
  Effect.map(bytes(checkout, args, options), (output) => output.toString("latin1"))

export const text = (
  checkout: Checkout,
  args: ReadonlyArray<string>,
  options?: GitOptions
): Effect.Effect<string, GitError> =>
  Effect.map(bytes(checkout, args, options), (output) => output.toString().replace(/\n$/, ""))

/** The commit that each name stands for, if any. Names go in on stdin, so none can be read as an option. */
export const commits = (checkout: Checkout, names: ReadonlyArray<string>) =>
  Effect.map(
    text(checkout, ["cat-file", "--batch-check=%(objectname)"], {
      input: names.map((name) => `${name.replace(/[\n\0]/g, " ")}^{commit}\n`).join("")
    }),
    (output) => output.split("\n").map((line) => (/^[0-9a-f]+$/.test(line) ? line : undefined))
  )
