import { plural } from "../text/text.ts"
import { withHistory } from "./commits.ts"
import type { Patch, PatchedFile } from "./patch.ts"
import { secretNotices } from "./secretFiles.ts"
import { patched } from "./sides.ts"
import { type Comparison, type FileChange, HUGE_BYTES } from "./snapshot.ts"

/** A file has at least as many bytes as lines, so a hunk's place can tell that it is huge. */
const isHuge = (hunks: string): boolean =>
  hunks.length > 2 * HUGE_BYTES ||
  [...hunks.matchAll(/(?:^|\n)@@ -(\d+)\S* \+(\d+)/g)].some(
    ([, from, to]) => Math.max(Number(from), Number(to)) > HUGE_BYTES
  )

const fileChange = ({ hunks, objects, additions, deletions, ...described }: PatchedFile): FileChange => ({
  ...described,
  ...(isHuge(hunks) ? { patch: "", stub: { reason: "huge" } } : { patch: hunks }),
  // The hunks tell versions apart where there are any, and a change elsewhere in the file should not clear its mark.
  newId: hunks === "" ? objects : undefined
})

export const comparisonOf = (compared: string, { files, notices, ...history }: Patch): Comparison => {
  const changes = files.map(fileChange)
  const garbled = changes.filter(({ path, patch }) => `${path}${patch}`.includes("\ufffd"))
  const comparison = {
    compared,
    notices: [
      ...notices,
      ...secretNotices(changes),
      ...(garbled.length === 0
        ? []
        : [
            `\ufffd may stand for text that is not UTF-8 in ${plural(garbled.length, "file")}, such as ${garbled[0]?.path}.`
          ])
    ],
    files: changes
  }
  return withHistory(comparison, history)
}

export const reversed = (patch: string): string =>
  patch.replace(/(?<=^|\n)(?:@@ -(\S+) \+(\S+)|[-+])/g, (start, from?: string, to?: string) =>
    from ? `@@ -${to} +${from}` : start === "+" ? "-" : "+"
  )

/** The old side, from the whole new one. Nothing if that is not the text which the patch leads to. */
export const unpatched = (text: string, patch: string): string | undefined => {
  const old = patched(text, reversed(patch))
  return patched(old, patch) === text ? old : undefined
}
