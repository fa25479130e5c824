import type { Side } from "../../../domain/diff/model.ts"
import { type Loaded, usePicture } from "../../pictures/loading.ts"
import { Pictures, type Version } from "../../pictures/Pictures.tsx"
import { call } from "../../state/call.ts"
import { runOf } from "./anchors.ts"
import type { DiffFile } from "./DiffFile.ts"
import { comparison } from "./shownComparison.ts"
import "./changedPicture.css"

/** What both sides share is shown once, be it the picture or the reason why there is none. */
const identityOf = (loaded: Loaded): string => ("name" in loaded ? loaded.name : loaded.problem)

/** A changed picture, before and after. An SVG's lines follow below it. */
export const ChangedPicture = ({ file }: { readonly file: DiffFile }) => {
  const { path, status } = file.change
  const useSide = (side: Side, isThere: boolean) =>
    usePicture(isThere ? `${file.key} ${side}` : undefined, () =>
      call("picture", { path, side, showing: comparison.peek().showing })
    )
  const [before, after] = [useSide("old", status !== "added"), useSide("new", status !== "deleted")]
  if (file.hasBothSides ? !before || !after : !before && !after) return null

  const isSame = before && after && identityOf(before) === identityOf(after)
  const run = runOf(path)
  const versions: Array<Version> = []
  // Between two revisions, the earlier picture was a new side too.
  const earlierSide = comparison.value.pair ? "new" : "old"
  if (before && !isSame) versions.push({ label: after ? "Before" : "Deleted", loaded: before, side: earlierSide, run })
  if (after) versions.push({ label: isSame ? undefined : before ? "After" : "Added", loaded: after, side: "new", run })
  return (
    <div
      class="changed-picture"
      data-says-all={file.change.stub && !file.change.additions && versions.some(({ loaded }) => "name" in loaded)}
    >
      <Pictures versions={versions} path={path} />
    </div>
  )
}
