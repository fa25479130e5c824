import { KIND_NAMES } from "../../domain/review/commentKinds.ts"
import { joined } from "../../domain/text/text.ts"
import type { Note } from "../state/notes.ts"

const LONGEST = 300
const MARKS = /^ *`{3,}[\w+#.-]* *$|`([^`\n]+)`|\*\*([^\s*][^*\n]*)(?<! )\*\*/gm

/** A gist is plain text, where the marks of code and of bold words are only noise. */
const withoutMarks = (body: string): string =>
  body.replace(MARKS, (_, code?: string, bold?: string) => code ?? bold?.replaceAll("`", "") ?? "")

export const gistOf = ({ body, choices, kind, anchor }: Note): string =>
  (
    (kind === "replace" ? body : withoutMarks(body)) ||
    choices?.join(", ") ||
    joined(": ", [KIND_NAMES[kind], anchor?.quote])
  ).slice(0, LONGEST)
