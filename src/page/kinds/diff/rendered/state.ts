import type { Side } from "../../../../domain/diff/model.ts"
import type { Spot } from "../../../../domain/diff/rows.ts"
import { formatOf } from "../../../../domain/targets/fileTypes.ts"
import { keptSignal } from "../../../state/kept.ts"
import { view } from "../../../state/review.ts"
import type { DiffFile } from "../DiffFile.ts"

/** What the diff's keys and jumps need of a file that is on the screen as a rendered text. */
export interface Rendering {
  readonly elementAt: (spot: Spot) => Element | undefined
  /** The first line in view. */
  readonly spotInView: () => Spot
  readonly selectAt: (spot: Spot) => void
}

export const renderings = new WeakMap<DiffFile, Rendering>()

/** It takes the whole text, which a bare patch lacks. A link's text is only the name of its target. */
export const canRender = ({ change, canExpand, patch }: DiffFile): boolean =>
  formatOf(change.path, view.peek().subject.markdownExtensions ?? []) === "markdown" &&
  ![change.oldMode, change.newMode].includes("120000") &&
  (canExpand.value || change.whole !== undefined) &&
  (!change.stub || patch.value !== undefined)

/** By path, so that the choice outlasts a revision. */
const wanted = keptSignal<ReadonlyArray<string>>("rendered", [])

export const isRendered = (file: DiffFile): boolean => wanted.value.includes(file.change.path) && canRender(file)

export const setRendered = ({ change: { path } }: DiffFile, isWanted: boolean): void => {
  if (isWanted === wanted.peek().includes(path)) return
  wanted.value = isWanted ? [...wanted.peek(), path] : wanted.peek().filter((other) => other !== path)
}

export const renderedSide = ({ change }: DiffFile): Side => (change.status === "deleted" ? "old" : "new")

/** Whether a comment stands by the rendered text. Those on the other side stand above it, with their quotes. */
export const isOnRenderedText = (file: DiffFile, key: string): boolean =>
  isRendered(file) && file.pins.value.some((pin) => pin.key === key && pin.side === renderedSide(file))
