import * as Either from "effect/Either"
import { BadPatch } from "../errors/patch.ts"
import { oneLine, plural } from "../text/text.ts"
import { shortId } from "./commits.ts"
import type { Commit, History } from "./model.ts"
import { NO_HUNKS, type PatchedFile, readFile, retyped } from "./patchFile.ts"
import { type Hunks, readHunks, startsNames, withoutReturn } from "./patchHunks.ts"
import { readMessage } from "./patchMessages.ts"
import { pathInPair } from "./patchNames.ts"
import { seriesFolder } from "./series.ts"

export type { PatchedFile }

export interface Patch extends History {
  /** No two have the same path. */
  readonly files: ReadonlyArray<PatchedFile>
  readonly notices: ReadonlyArray<string>
}

/** One commit, or one of several patches that were joined. */
interface Part {
  readonly commit?: string | undefined
  readonly files: Map<string, PatchedFile>
}

const ESCAPE = "\u001b"
const COLOUR = new RegExp(`${ESCAPE}\\[[\\d;]*m`, "g")
// Only a coloured header says that the codes are not a file's own content.
const COLOURED_HEADER = new RegExp(`(^|\n)${ESCAPE}\\[[\\d;]*m(diff |--- |@@ )`)
const COMMIT = /^(?:commit |From )?([0-9a-f]{7,64})(?: |$)/
const WITHOUT_LINES =
  /^(Only in .*: |Files .* differ$|File .* while file |Symbolic links |Submodule \S+ |\* Unmerged path )/
const ENCODED = /^Content-Transfer-Encoding: *(quoted-printable|base64)/i
const MOST_NOTICES = 20

const linesOf = (text: string): ReadonlyArray<string> => (text === "" ? [] : text.replace(/\n$/, "").split("\n"))

const scan = (lines: ReadonlyArray<string>) => {
  const parts: Array<Part> = []
  const commits: Array<Commit> = []
  const mentions: Array<string> = []
  let description: string | undefined
  let part: Part = { files: new Map() }
  const add = (file: PatchedFile): void => {
    const earlier = part.files.get(file.path)
    const isRetyped = earlier?.status === "deleted" && file.status === "added" && earlier.oldMode !== file.newMode
    if (earlier && !isRetyped) part = { commit: part.commit, files: new Map() }
    if (part.files.size === 0) parts.push(part)
    part.files.set(file.path, isRetyped ? retyped(earlier, file) : file)
  }
  // A mail's message is not indented, and may quote hunks.
  let isInMessage = false
  for (let at = 0; at < lines.length; ) {
    const line = withoutReturn(lines[at])
    if (line.startsWith("diff --git ") || (!isInMessage && startsNames(lines, at))) {
      const { file, end } = readFile(lines, at)
      add(file)
      isInMessage = false
      at = end
      continue
    }
    at++
    if (/^diff --(cc|combined) /.test(line)) throw new BadPatch({ fault: "combined", line: at })
    // Its hunks can be well formed, with `=3D` for every `=`.
    if (ENCODED.test(line)) throw new BadPatch({ fault: "encoded", line: at })
    if (line === "---") isInMessage = false
    if (isInMessage && !line.startsWith("From ")) continue
    if (line.startsWith("@@ -")) throw new BadPatch({ fault: "noName", line: at })
    const commit = COMMIT.exec(line)?.[1]
    const binary = /^Binary files (.* and .*) differ$/.exec(line)?.[1]
    if (commit) {
      const { isCover, ...said } = readMessage(lines, at - 1)
      // `format-patch --zero-commit` gives every commit the same id.
      const id = /^0+$/.test(commit) ? String(commits.length + 1).padStart(7, "0") : commit
      if (isCover) description = said.message
      // `log -m` shows a merge once for each parent.
      else if (!commits.some((other) => other.id === id)) commits.push({ id, ...said })
      part = { commit: id, files: new Map() }
      isInMessage = line.startsWith("From ")
    } else if (binary)
      add({ path: pathInPair(binary, " and "), status: "modified", stub: { reason: "binary" }, ...NO_HUNKS })
    else if (WITHOUT_LINES.test(line)) mentions.push(line)
  }
  // Only `--oneline` names no author, and any line that starts with a number can look like that.
  const real = commits.filter(({ id, author }) => author !== "" || parts.some(({ commit }) => commit === id))
  return { parts, mentions, history: { commits: real.length > 0 ? real : undefined, description } }
}

const filesOf = ({ commit, files }: Part): ReadonlyArray<PatchedFile> =>
  [...files.values()].map((file) => (commit ? { ...file, commit } : file))

/** Line numbers hold only within one commit, so a file that several change is shown once for each. */
const listed = (parts: ReadonlyArray<Part>): Patch => {
  const files = parts.flatMap(filesOf)
  if (new Set(files.map((file) => file.path)).size === files.length) return { files, notices: [] }
  return {
    files: parts.flatMap((part, index) => {
      const folder = seriesFolder(index, parts.length, part.commit && shortId(part.commit))
      return filesOf(part).map((file) => ({ ...file, path: `${folder}/${file.path}` }))
    }),
    notices: [
      `These ${parts.length} patches change some files more than once, so each is listed as a folder of its own.`
    ]
  }
}

const orBadPatch = <A>(read: () => A): Either.Either<A, BadPatch> =>
  Either.try({
    try: read,
    catch: (error) => {
      if (error instanceof BadPatch) return error
      throw error
    }
  })

/** The files of a unified diff. Of the text around them, only commit messages are kept. */
export const readPatch = (saved: string): Either.Either<Patch, BadPatch> =>
  orBadPatch(() => {
    const text = saved.replace(/^\ufeff/, "")
    const lines = linesOf(COLOURED_HEADER.test(text) ? text.replace(COLOUR, "") : text)
    // Neither can be undone, since a file's own lines may hold returns and end in spaces.
    if (lines.length === 1 && text.trim().includes("\r")) throw new BadPatch({ fault: "returns" })
    if (text.includes("@@") && lines.every((line) => /(^| )\r?$/.test(line))) throw new BadPatch({ fault: "padded" })
    const { parts, mentions, history } = scan(lines)
    if (parts.length === 0 && text.trim() !== "")
      throw new BadPatch({ fault: text.includes("\0") ? "notUtf8" : "noPatch" })
    const { files, notices } = listed(parts)
    const shown = mentions.slice(0, MOST_NOTICES).map((line) => `The patch holds no lines for this: ${oneLine(line)}`)
    const rest = mentions.length - shown.length
    return {
      files,
      ...history,
      notices: [...notices, ...shown, ...(rest > 0 ? [`And none for ${plural(rest, "more file")}.`] : [])]
    }
  })

/** One file's hunks with no header, as a forge lists them. */
export const readBareHunks = (text: string): Either.Either<Hunks, BadPatch> =>
  orBadPatch(() => {
    const lines = linesOf(text)
    const { end, ...hunks } = readHunks(lines, 0)
    if (end < lines.length) throw new BadPatch({ fault: "strayLine", line: end + 1 })
    return hunks
  })
