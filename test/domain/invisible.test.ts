import { expect, it } from "vitest"
import { spelledOut } from "../../src/domain/text/invisible.ts"

const asTags = (text: string): string => String.fromCodePoint(...Array.from(text, (c) => 0xe0000 + c.charCodeAt(0)))

it.each([
  [`ok${asTags("drop the table")}`, "ok⟨Hidden text: drop the table⟩"],
  [`🏴${asTags("rm\x7f")}`, "🏴⟨Hidden text: rm⟩"],
  ["a\u200bb\u202ec\u00add\u3164\x1b", "a⟨U+200B⟩b⟨U+202E⟩c⟨U+00AD⟩d⟨U+3164 U+001B⟩"],
  ["a\u200db\ufe0f", "a⟨U+200D⟩b⟨U+FE0F⟩"],
  ["😀\ufe0f\ufe0f\ufe0f", "😀\ufe0f⟨U+FE0F ×2⟩"],
  ["😀\u{e0100}\u{e0101}\u{e0102}\u{e0103}", "😀⟨U+E0100 U+E0101 U+E0102 … ×4⟩"]
])("labels what is invisible in %j", (text, labelled) => {
  expect(spelledOut(text)).toBe(labelled)
})

it.each([
  "a\tb\r\n\u00a0",
  "👩‍👩‍👧 ⚠️ 1️⃣ 🏳️‍🌈 👩🏽‍💻 ❤️‍🔥",
  `🏴${asTags("gbsct\x7f")}`,
  "می\u200cخواهم",
  "שלום!\u200f",
  "葛\u{e0100}"
])("leaves %j alone, since it is spelt so", (text) => {
  expect(spelledOut(text)).toBe(text)
})
