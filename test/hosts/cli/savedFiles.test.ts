import { expect, test } from "vitest"
import { expectFailure } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import { sandbox } from "../../support/sharedServer.ts"

const QUOTE = "cafe\u0301 👩‍👩‍👧 שלום"
const TEXT = `# 潮汐\n\n-\tمرحبا 🌊\n\n\tSail to ${QUOTE}\n`
const HTML = `<h1>潮汐</h1>\n<ul>\n\t<li><p>مرحبا 🌊</p>\n\t<p>Sail to\n${QUOTE}</p></li>\n</ul>\n`

test.each([
  ["CRLF, and an upper-case extension", "PLAN.MD", TEXT.replaceAll("\n", "\r\n"), []],
  ["CR, and spaces in its name", "my plan (2).md", TEXT.replaceAll("\n", "\r"), []],
  ["a byte order mark, and a non-Latin name", "план 計画 🌊.md", `\uFEFF${TEXT}`, []],
  ["UTF-16, as PowerShell saves it", "plan.md", Buffer.from(`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`, "utf16le"), []],
  ["no final newline, and a right-to-left name", "תוכנית.Markdown", TEXT.trimEnd(), []],
  [
    "HTML to convert, with all of these",
    "план 🌊.HTM",
    `\uFEFF${HTML.trimEnd().replaceAll("\n", "\r\n")}`,
    ["--markdown"]
  ]
])("a file with %s gives the lines, trail and quote of a clean one", async (_, name, content, flags) => {
  const box = sandbox({ [name]: content })
  const review = await box.open(["annotate", name, ...flags])
  const reader = await person(review)
  await reader.comment("Où?", { quote: QUOTE })
  await reader.send()
  const { stdout } = await review.done
  expect(stdout).toContain(`File: ${box.root}/${name}\n`)
  expect(stdout).toContain(`## 1. Comment (line 5)\n\nSection: 潮汐\n\n\`\`\`\n${QUOTE}\n\`\`\`\n\n> Où?\n`)
})

test.each([
  ["NFD", "NFC"],
  ["NFC", "NFD"]
])("a name saved as %s is found when typed as %s", async (saved, typed) => {
  const box = sandbox({ [`docs/${"résumé.md".normalize(saved)}`]: TEXT })
  const { target } = await box.open(["annotate", "docs/résumé.md".normalize(typed), "--no-wait"])
  expect(String(target).normalize()).toBe(`${box.root}/docs/résumé.md`)
})

test.each([
  ["UTF-16 with no byte order mark", "plan.md", Buffer.from("# Plan\n", "utf16le")],
  ["Windows-1252", "plan.html", Buffer.from("<p>café", "latin1")]
])("%s is refused with the cause named", async (_, name, bytes) => {
  const box = sandbox({ [name]: bytes })
  expectFailure(
    await box.run(["annotate", name, "--markdown"]),
    1,
    `Not UTF-8 text: ${box.root}/${name}`,
    "Save it as UTF-8"
  )
})
