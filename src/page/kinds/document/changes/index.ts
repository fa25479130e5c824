import { effect } from "@preact/signals"
import { reloadImages } from "./changedImages.ts"
import { comparePairs, showEarlierText } from "./compared.ts"
import { forgetCurrentChange, goToSoughtChange } from "./stepping.ts"
import "./bar.css"
import "../../../rendering/changes/marks.css"

export { ChangesBar } from "./ChangesBar.tsx"
export { changeCounts, earlierHashOf, earlierShown, shownChanges, showsMarks, toggleMarks } from "./compared.ts"
export { showChangesOn } from "./painting.ts"
export { step } from "./stepping.ts"

export const start = (): void => {
  for (const react of [comparePairs, showEarlierText, reloadImages, forgetCurrentChange, goToSoughtChange])
    effect(react)
}
