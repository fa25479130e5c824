import { expect, it } from "vitest"
import { htmlOf, misplaced, unescaped } from "./runs.ts"

const formulasIn = (text: string) =>
  [...htmlOf(text).matchAll(/<code class="math">(.*?)<\/code>/gs)].map(([, written = ""]) => unescaped(written))

it.each([
  ["Let $a_1 * b_1$ and ($c<2$).", ["$a_1 * b_1$", "$c<2$"]],
  ["$5 buys $x$ of them", ["$x$"]],
  ["$\\$5$ and $`a$b`$", ["$\\$5$", "$`a$b`$"]],
  ["so $$ \\text{if $x$} $$ holds", ["$$ \\text{if $x$} $$"]],
  ["so\n$$\na\n=\n- b\n$$\nholds", ["$$\na\n=\n- b\n$$"]],
  ["> $$\n> a\n> $$", ["$$\na\n$$"]],
  ["in \\(O(n \\log n)\\), or \\(n\\)", ["\\(O(n \\log n)\\)", "\\(n\\)"]],
  ["so \\[a^2\\] and\n\\[\na\n- b\n\\]", ["\\[a^2\\]", "\\[\na\n- b\n\\]"]],
  ["设$x$为", ["$x$"]]
])("finds the math in %j", (text, formulas) => {
  expect(formulasIn(text)).toEqual(formulas)
  expect(misplaced(text)).toEqual([])
})

it.each([
  "$5 and $10",
  "$5-$10, or $5/$6",
  "5$ and 10$",
  "US$5 or CA$",
  "**$5** or **$10**",
  "$HOME/$USER and $(a)/$(b)",
  "$5 for `$a`",
  "\\$x$",
  "`$x$`",
  "$$ or $$$",
  "see \\[1\\], \\[x\\] and \\[my\\_name\\] \\(optional\\) \\(2019\\)",
  "sed s/\\(a\\)/b/",
  "$$\n\n# a\n\n$$"
])("finds no math in %j", (text) => {
  expect(formulasIn(text)).toEqual([])
})
