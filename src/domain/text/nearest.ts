import { distance } from "fastest-levenshtein"

/** Up to three candidates that `typed` may be a slip for, the closest first. */
export const nearNames = (
  typed: string,
  candidates: Iterable<string>,
  comparedAs: (name: string) => string = (name) => name.toLowerCase()
): ReadonlyArray<string> => {
  const wanted = comparedAs(typed)
  // An extension is shared by many names, so it earns no slips.
  const tolerance = Math.min(3, Math.ceil(wanted.replace(/(?<=.)\.\w+$/, "").length / 3))
  return [...new Set(candidates)]
    .map((name) => ({ name, edits: distance(wanted, comparedAs(name)) }))
    .filter(({ edits }) => edits <= tolerance)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
    .map(({ name }) => name)
}

/** The real flag closest to a mistyped one, however far that is. */
export const nearestFlag = (typed: string, flags: ReadonlyArray<string>): string | undefined => {
  const wanted = typed.toLowerCase().replace(/^-+/, "--").replace(/=.*/s, "")
  return flags.toSorted((a, b) => distance(wanted, a) - distance(wanted, b))[0]
}
