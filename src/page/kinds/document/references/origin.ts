import { formatOf } from "../../../../domain/targets/fileTypes.ts"
import type { Shown } from "../../../state/documents.ts"
import { view } from "../../../state/review.ts"

/** A plan and a message lie in no folder, even if the agent keeps them in a file. */
export const isFile = ({ path }: Shown): boolean => /^(?:[a-z]:)?[\\/]/i.test(path)

/** Whether this is a link that the review follows by itself, from one document to another. */
export const opensAsDocument = (document: Shown, link: Element): boolean =>
  isFile(document) &&
  formatOf(link.getAttribute("href")?.split(/[?#]/)[0] ?? "", view.peek().subject.files?.markdownExtensions ?? []) !==
    undefined
