import { useComputed } from "@preact/signals"
import { BookOpenText } from "lucide-preact"
import { spotOf } from "../../../../domain/diff/rows.ts"
import { complain, say } from "../../../state/toasts.ts"
import { IconButton } from "../../../ui/Button.tsx"
import type { DiffFile } from "../DiffFile.ts"
import { clearPick } from "../picking.ts"
import { cursor, goTo, here, makeCurrent } from "../position.ts"
import { canRender, isRendered, setRendered } from "./state.ts"

/** The other view opens on the lines that were being read. */
export const toggleRendered = async (file: DiffFile): Promise<void> => {
  await Promise.all([
    file.prepare(),
    canRender(file) && Promise.all([file.loadSides(), import("./RenderedFile.tsx")])
  ]).catch(complain)
  if (!canRender(file)) return void say({ text: "Only a Markdown file whose whole text is known can be rendered." })
  makeCurrent(file)
  const rows = file.rows.peek()
  const from = file.isFolded.peek() ? 0 : (here()?.row ?? 0)
  const spot = spotOf(rows.slice(from).find(({ gap }) => !gap) ?? rows.findLast(({ gap }) => !gap))
  clearPick()
  cursor.value = undefined
  setRendered(file, !isRendered(file))
  file.fold.value = false
  goTo({ file, spot })
}

export const RenderedSwitch = ({ file }: { readonly file: DiffFile }) => {
  const isOffered = useComputed(() => canRender(file)).value
  return isOffered ? (
    <IconButton
      label="Show it rendered"
      icon={BookOpenText}
      aria-pressed={isRendered(file)}
      onClick={() => toggleRendered(file)}
    />
  ) : null
}
