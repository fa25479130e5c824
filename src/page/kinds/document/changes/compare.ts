import type { Document } from "../../../../domain/review/subject.ts"
import type { Changes } from "../../../../domain/revisions/changes.ts"
import { compareTexts } from "../../../rendering/changes/compare.ts"
import { textWith } from "../texts.ts"

/** What changed from the text with one hash to a document. */
export const compare = (before: string, { hash, format }: Document): Promise<Changes> =>
  compareTexts([before, hash], format === "markdown", textWith)
