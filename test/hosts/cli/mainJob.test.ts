import { expect, test } from "vitest"
import { person } from "../../support/person.ts"
import { sandbox } from "../../support/sandbox.ts"

const LINES = [
  "# Voyage",
  "",
  "## Tides",
  "",
  "Sail at *dawn*, or at dawn tomorrow.",
  "Mind the reef.",
  "",
  "## Crew",
  "",
  "Four hands.",
  ""
]

test.each([
  ["LF", LINES.join("\n")],
  ["CRLF", LINES.join("\r\n")],
  ["a byte order mark", `\uFEFF${LINES.join("\n")}`]
])("feedback on a file with %s has exact lines, the trail and a verbatim quote", async (_, text) => {
  const box = sandbox({ "docs/voyage.md": text })
  const review = await box.open(["annotate", "look", "at", "voyage.md", "please"])
  const reader = await person(review)
  await reader.comment("Five hands.", { quote: "Four hands.", kind: "replace" })
  await reader.comment("Which day?", { quote: "dawn", occurrence: 2 })
  await reader.comment("Name the ship.", { quote: "Voyage" })
  await reader.comment("", { quote: "tomorrow.\nMind", kind: "delete" })
  await reader.comment("Good start.")
  const copied = await reader.copy()
  await reader.send()

  const { exit, stdout } = await review.done
  expect(exit).toBe(0)
  expect(stdout).toBe(`${copied}\n`)
  expect(copied.split("\n\n")).toEqual([
    "# File Feedback",
    `File: ${box.root}/docs/voyage.md\nReview ${review.id}, round 1: 5 comments.`,
    ...["## 3. Comment (line 1)", "Section: Voyage", "```\nVoyage\n```", "> Name the ship."],
    ...[
      "## 2. Comment (line 5)",
      "Section: Voyage > Tides\nOccurrence 2 of 2 in that line.",
      "```\ndawn\n```",
      "> Which day?"
    ],
    ...["## 4. Delete (lines 5–6)", "Section: Voyage > Tides", "```\ntomorrow.\nMind\n```", "Delete this text."],
    ...[
      "## 1. Replace (line 10)",
      "Section: Voyage > Crew",
      "```\nFour hands.\n```",
      "Replace it with:",
      "```\nFive hands.\n```"
    ],
    ...["## 5. General comment", "> Good start."],
    expect.stringContaining(`plannotator reply ${review.id}`),
    expect.stringContaining("open the review again"),
    expect.stringContaining("```\nplannotator annotate ")
  ])
  expect((await reader.reload()).uncollected).toBe(false)
})
