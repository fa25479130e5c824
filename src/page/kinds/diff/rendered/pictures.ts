import { effect } from "@preact/signals"
import { call } from "../../../state/call.ts"
import { imageAddress } from "../../../state/images.ts"
import type { DiffFile } from "../DiffFile.ts"
import { comparison } from "../shownComparison.ts"
import { renderedSide } from "./state.ts"

const NO_PICTURE = "data:,"

/**
 * Finds a rendered file's pictures in the compared revision. The file stays on the screen through another revision or
 * commit that has the same text, so `onStale` says when that has other pictures.
 */
export const picturesOf = (file: DiffFile, onStale: () => void) => {
  const shown = new Map<string, Promise<string>>()
  const addressOf = (reference: string): Promise<string> => {
    const spot = { path: file.change.path, side: renderedSide(file), showing: comparison.peek().showing, reference }
    return call("picture", spot).then(imageAddress, () => NO_PICTURE)
  }
  const stopFollowing = effect(() => {
    void comparison.value
    for (const [reference, address] of shown)
      Promise.all([address, addressOf(reference)]).then(([was, now]) => was !== now && onStale())
  })
  const assetUrl = (reference: string): Promise<string> => {
    const address = shown.get(reference) ?? addressOf(reference)
    shown.set(reference, address)
    return address
  }
  return { assetUrl, stopFollowing }
}
