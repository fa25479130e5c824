import type { Heading } from "./outline.ts"

/** The headings that enclose a line, outermost first. A heading encloses its own line. */
export const trailAt = (headings: ReadonlyArray<Heading>, line: number): ReadonlyArray<string> => {
  const trail: Array<Heading> = []
  for (const heading of headings) {
    if (heading.line > line) break
    while ((trail.at(-1)?.level ?? 0) >= heading.level) trail.pop()
    trail.push(heading)
  }
  return trail.map((heading) => heading.text)
}
