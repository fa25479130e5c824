import { expect, it } from "vitest"
import { isUndisturbed } from "../../../src/domain/revisions/surroundings.ts"

const PLAN = "- We sail at dawn\n- Load the tea\n  into the forward hold\n\nMind the reef.\n"
const teaIn = (text: string) => ({ text, start: text.indexOf("the tea"), end: text.indexOf("the tea") + 7 })

it.each([
  ["an edit far away", true, PLAN.replace("Mind the reef", "Rest")],
  ["an edit of the line above", true, PLAN.replace("dawn", "noon")],
  ["words added after it", false, PLAN.replace("tea", "tea and coffee")],
  ["words added after it on the next line", false, PLAN.replace("into", "first into")],
  ["a line added above it", false, PLAN.replace("- Load", "- Buy coffee\n- Load")],
  ["new indentation", false, PLAN.replace("- Load", "  - Load")]
])("after %s, that a quote has not changed is %s", (_, expected, text) => {
  expect(isUndisturbed(teaIn(PLAN), teaIn(text))).toBe(expected)
})
