import type { ChangedFile } from "./model.ts"
import type { FileChange } from "./snapshot.ts"

// Names and contents need not be UTF-8, so everything here is a byte string: one character for each byte.

export const SUBMODULE = "160000"
export const SYMBOLIC_LINK = "120000"

export const fieldsOf = (output: string): ReadonlyArray<string> => output.split("\0").slice(0, -1)

const STATUSES: Readonly<Record<string, ChangedFile["status"]>> = {
  A: "added",
  D: "deleted",
  R: "renamed",
  C: "copied"
}

const ESCAPES = '\x07a\bb\tt\nn\vv\ff\rr""\\\\'

export const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`

/** A name as git writes it in a header, with `core.quotePath` on. */
const quoted = (name: string): string => {
  const escaped = name.replace(/[^ -~]|["\\]/g, (byte) =>
    ESCAPES.includes(byte) ? `\\${ESCAPES[ESCAPES.indexOf(byte) + 1]}` : octal(byte)
  )
  return escaped === name ? name : `"${escaped}"`
}

const SECTION_START = /(?:\n|^)(?:diff --git |\* Unmerged path )/g

const sectionsByHeader = (patches: string): ReadonlyMap<string, ReadonlyArray<string>> => {
  const sections = new Map<string, ReadonlyArray<string>>()
  const starts = [...patches.matchAll(SECTION_START)]
  for (const [n, { 0: found, index }] of starts.entries()) {
    const section = patches.slice(index + found.length, (starts[n + 1]?.index ?? patches.length) + 1)
    const header = section.slice(0, section.indexOf("\n"))
    sections.set(header, [...(sections.get(header) ?? []), section])
  }
  return sections
}

const hunksIn = (section: string): string => section.slice(section.indexOf("\n@@ ") + 1 || section.length)

/** Git prints a file that became a link, or the like, as a deletion and an addition. They make one hunk. */
const joinedHunks = (deletion: string, addition: string): string => {
  const [oldRange, newRange] = [deletion.split(" ", 2)[1] ?? "-0,0", addition.split(" ", 3)[2] ?? "+0,0"]
  const lines = [deletion, addition].map((hunk) => hunk.slice(hunk.indexOf("\n") + 1)).join("")
  return lines && `@@ ${oldRange} ${newRange} @@\n${lines}`
}

const unlessZero = (field: string | undefined): string | undefined => (/[^0]/.test(field ?? "") ? field : undefined)

/** Reads what `--raw --patch -z --full-index` prints. */
export const filesInDiff = (output: string): ReadonlyArray<FileChange> => {
  const listEnd = output.indexOf("\0\0") + 1 || output.length
  const fields = fieldsOf(output.slice(0, listEnd)).toReversed()
  const sections = sectionsByHeader(output.slice(listEnd + 1))
  const files = new Map<string, FileChange>()
  for (let record = fields.pop(); record !== undefined; record = fields.pop()) {
    const [oldMode, newMode, oldId, newId, [letter = ""] = ""] = record.slice(1).split(" ")
    const oldPath = letter === "R" || letter === "C" ? fields.pop() : undefined
    const path = fields.pop() ?? ""
    if (letter === "U") {
      files.set(path, { path, status: "modified", patch: "", stub: { reason: "unavailable" } })
      continue
    }
    const parts = sections.get(`${quoted(`a/${oldPath ?? path}`)} ${quoted(`b/${path}`)}`)
    // A file that was only touched is listed, and has no patch.
    if (!parts) continue
    const [first = "", second] = parts.map(hunksIn)
    const isBinary = parts.some((part) => part.includes("\nBinary files "))
    files.set(path, {
      path,
      oldPath,
      status: STATUSES[letter] ?? "modified",
      oldMode: unlessZero(oldMode),
      newMode: unlessZero(newMode),
      oldId: unlessZero(oldId),
      newId:
        letter === "D"
          ? undefined
          : (/\nindex \w+\.\.(\w+)/.exec(parts.at(-1) ?? "")?.[1] ?? unlessZero(newId) ?? oldId),
      patch: isBinary ? "" : second === undefined ? first : joinedHunks(first, second),
      stub: isBinary ? { reason: "binary" } : undefined
    })
  }
  return [...files.values()]
}
