import { useEffect, useMemo } from "preact/hooks"
import type { DiffFile } from "./DiffFile.ts"
import { estimateOf, FileSection } from "./FileSection.tsx"
import { shownFiles } from "./filter.ts"
import { heightOf, Near } from "./Near.tsx"
import { destination } from "./position.ts"

// Files are watched and fetched by the group, so that a thousand cost little more than fifty.
const GROUP_SIZE = 20

const idOf = ({ key, isSplit, isFolded }: DiffFile): string => `file ${key} ${isSplit.peek()} ${isFolded.peek()}`

const heightOfFiles = (files: ReadonlyArray<DiffFile>): number =>
  files.reduce((sum, file) => sum + heightOf(idOf(file), estimateOf(file)), 0)

const Group = ({ files, isFirst }: { readonly files: ReadonlyArray<DiffFile>; readonly isFirst: boolean }) => {
  useEffect(() => {
    for (const file of files) if (!file.isFolded.peek()) void file.prepare()
  }, [files])
  const wanted = destination.value?.file
  return (
    <>
      {files.map((file, at) => {
        // The id is made anew when either of these changes.
        void [file.isSplit.value, file.isFolded.value]
        return (
          <Near
            key={file.key}
            id={idOf(file)}
            estimate={() => estimateOf(file)}
            isEager={isFirst && heightOfFiles(files.slice(0, at)) < innerHeight}
            isKept={file === wanted}
          >
            <FileSection file={file} />
          </Near>
        )
      })}
    </>
  )
}

export const FileList = () => {
  const files = shownFiles.value
  const groups = useMemo(
    () =>
      Array.from({ length: Math.ceil(files.length / GROUP_SIZE) }, (_, at) =>
        files.slice(at * GROUP_SIZE, (at + 1) * GROUP_SIZE)
      ),
    [files]
  )
  const wanted = destination.value?.file
  return (
    <>
      {groups.map((group, at) => (
        <Near
          key={at}
          id={`group ${group[0]?.key} ${group.at(-1)?.key} ${group.length}`}
          estimate={() => heightOfFiles(group)}
          isEager={at === 0}
          isKept={wanted !== undefined && group.includes(wanted)}
        >
          <Group files={group} isFirst={at === 0} />
        </Near>
      ))}
    </>
  )
}
