import "./references.css"

export { showReferencesOn } from "./marking.ts"
export { References } from "./References.tsx"
