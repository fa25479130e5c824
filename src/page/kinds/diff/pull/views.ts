import "./pull.css"

export { PostButton } from "./PostDialog.tsx"
export { Conversation, ThreadsAtRow, ThreadsOfFile } from "./ThreadPlaces.tsx"
