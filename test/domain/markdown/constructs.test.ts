import fc from "fast-check"
import { expect, it } from "vitest"
import { withMarkers } from "../../../src/domain/markdown/constructs.ts"
import { chunksFor, runsOf } from "./runs.ts"

/** The quote for a selection from the first shown character of `from` to the last of `to`. */
const quoted = (text: string, from: string, to = from): string => {
  const constructs = chunksFor(text, 1).flatMap((chunk) => chunk.constructs)
  const { start, end } = withMarkers(constructs, { start: text.indexOf(from), end: text.indexOf(to) + to.length })
  return text.slice(start, end)
}

it.each([
  ["**Never** retry.", "Never", "retry.", "**Never** retry."],
  ["Read the [guide](a.md)", "Read", "guide", "Read the [guide](a.md)"],
  ["**Not ever** retry.", "ever", "retry", "ever** retry"],
  ["a **b *c* d** e", "c", "c", "*c*"],
  ["> a **b\n> c** d", "b", "c", "**b\n> c**"]
])("in %j, from %j to %j quotes %j", (text, from, to, quote) => {
  expect(quoted(text, from, to)).toBe(quote)
})

const LEAVES = [
  "word",
  "`code`",
  "`` ` ``",
  "<https://a.example>",
  "![](data:image/png;base64,)",
  "[^n]",
  "$x$",
  "&amp;"
]
const WRAPPERS = [
  ["*…*", "_…_"],
  ["**…**", "__…__"],
  ["~~…~~"],
  ["[…](a.md)", "[…][same]", "[…](<a b> )", '<a href="a.md">…</a>'],
  ["<kbd>…</kbd>", "<b>…</b>", "<sup>…</sup>"]
]
const BLOCKS = ["…", "## …", "> - …", "- [ ] …", "a|b\n-|-\n\\||…", "> [!NOTE]\n> …"]

const put = (inner: string, around: string): string => around.replace("…", () => inner)

/** A construct inside others, each of another kind, and at their start or end. */
const nested = fc
  .tuple(
    fc.constantFrom(...LEAVES),
    fc.shuffledSubarray(WRAPPERS, { maxLength: 3 }),
    fc.array(fc.tuple(fc.nat(), fc.constantFrom("… z", "z …")), { minLength: 3, maxLength: 3 })
  )
  .filter(([leaf, kinds]) => !(/^(<h|\[\^)/.test(leaf) && kinds.some(([first]) => first?.startsWith("["))))
  .map(([leaf, kinds, choices]) =>
    kinds.reduce((inner, kind, index) => {
      const [choice = 0, side = "…"] = choices[index] ?? []
      return put(put(inner, side), kind[choice % kind.length] ?? "")
    }, leaf)
  )

it("quotes any wholly selected construct with its markers, and nothing beside it", () => {
  const property = fc.property(nested, fc.constantFrom(...BLOCKS), (construct, block) => {
    const text = `${put(`**before** ${construct} *after*`, block)}\n\n[same]: /same\n\n[^n]: note`
    const whole = { start: text.indexOf("** ") + 3, end: text.indexOf(" *after*") }
    const [chunk] = chunksFor(text, Number.POSITIVE_INFINITY)
    const shown = runsOf(chunk?.html ?? "").filter(({ start, end }) => end > whole.start && start < whole.end)
    const selected = {
      start: Math.max(whole.start, shown[0]?.start ?? 0),
      end: Math.min(whole.end, shown.at(-1)?.end ?? 0)
    }
    expect(withMarkers(chunk?.constructs ?? [], selected)).toEqual(whole)
  })
  fc.assert(property, { seed: 20_240_229, numRuns: 1000 })
})
