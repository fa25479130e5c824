import { lazy } from "../../../ui/lazy.tsx"
import type { DiffFile } from "../DiffFile.ts"
import { isPull, threadsByPath } from "./state.ts"

// Where a diff shows its pull request. Any other diff loads no more of this folder.

const load = () => import("./views.ts")
const Button = lazy(async () => (await load()).PostButton)
const Conversation = lazy(async () => (await load()).Conversation)
export const PullThreadsAt = lazy(async () => (await load()).ThreadsAtRow)
const OfFile = lazy(async () => (await load()).ThreadsOfFile)

export const PostToPull = () => (isPull.value ? <Button /> : null)

export const PullConversation = () => (isPull.value ? <Conversation /> : null)

export const hasPullThreads = (file: DiffFile): boolean => threadsByPath.value.has(file.change.path)

export const PullThreadsOf = ({ file }: { readonly file: DiffFile }) =>
  hasPullThreads(file) ? <OfFile file={file} /> : null
