import "./bar.css"
import "./marks.css"

export { ChangesBar } from "./ChangesBar.tsx"
export { changeCounts, earlierShown, shownChanges, showsMarks, toggleMarks } from "./compared.ts"
export { showChangesOn } from "./painting.ts"
export { step } from "./stepping.ts"
