import { Check, Equal } from "lucide-preact"
import { commentCounts } from "../../state/notes.ts"
import { FileTree } from "../../ui/FileTree.tsx"
import { showFile } from "./commands.ts"
import type { DiffFile } from "./DiffFile.ts"
import { Counts, StatusIcon } from "./FileHead.tsx"
import { fileFilter } from "./filter.ts"
import { currentFile } from "./position.ts"
import { comparison, paths } from "./shownComparison.ts"

const Icon = ({ file }: { readonly file: DiffFile }) =>
  file.isUnchanged || (file.change.whole === "unchanged" && !file.isViewed.value) ? (
    <Equal role="img" aria-label="unchanged" />
  ) : file.isViewed.value ? (
    <Check role="img" aria-label="viewed" />
  ) : (
    <StatusIcon status={file.change.status} />
  )

const fileAt = (path: string): DiffFile => comparison.peek().byPath.get(path) as DiffFile

export const ChangedFiles = () => (
  <FileTree
    files={paths.value}
    current={currentFile.value?.change.path}
    counts={commentCounts.value}
    filter={fileFilter}
    onOpen={(path) => showFile(fileAt(path))}
    iconOf={(path) => <Icon file={fileAt(path)} />}
    detailOf={(path) => <Counts {...fileAt(path).change} />}
  />
)
