import { joined, oneLine } from "../text/text.ts"
import type { Origin } from "./request.ts"

/** Tells one review from others of the same title. A code review's title already has its project and branch. */
export const reviewLabel = (title: string, { project, branch }: Origin): string =>
  oneLine(
    joined(" · ", [!title.startsWith(`${project} (`) && project, title, !title.endsWith(`(${branch})`) && branch])
  )
