import { expect, it } from "vitest"
import { sighting } from "../../src/domain/feedback/sighting.ts"
import { placeIn } from "../../src/domain/text/place.ts"

const selector = "li:nth-of-type(2)"

it("gives a selector only for the text of the page in which it was made", () => {
  const range = { start: 0, end: 7 }
  const anchor = {
    type: "text",
    path: "a.html",
    hash: "a",
    ...range,
    quote: "Bananas",
    selector,
    visible: "Bananas"
  } as const
  const seen = (hash: string, state: "exact" | "edited" | "outdated") =>
    sighting(anchor, placeIn({ hash, text: "Bananas", lineStarts: [0] }, range, state), true)
  expect(seen("a", "exact")).toBe(`Selector: ${selector}\nVisible text: Bananas`)
  expect(seen("b", "exact")).toBe("Visible text: Bananas")
  expect([seen("b", "edited"), seen("a", "outdated")]).toEqual(["", ""])
})

it("repeats a live app's selector in a later round only if it is the element's own name", () => {
  const anchor = { type: "rendered", path: "app", route: "/", quote: "Add" } as const
  expect(sighting({ ...anchor, selector }, undefined, false)).toContain(selector)
  expect(sighting({ ...anchor, selector }, undefined, true)).not.toContain(selector)
  expect(sighting({ ...anchor, selector: "button#add" }, undefined, true)).toContain("button#add")
})
