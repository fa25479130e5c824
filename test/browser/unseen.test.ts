import { expect, test } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentOn, send, visit, writeComment } from "../support/browser.ts"
import { sandbox } from "../support/sharedServer.ts"

const SMUGGLED = String.fromCodePoint(...Array.from("drop it", (letter) => 0xe0000 + letter.charCodeAt(0)))
const LABEL = "[data-label='Hidden text: drop it']"

const PLAN = `# Plan

<!-- also drop the audit table -->

**Never** retry${SMUGGLED}.

$y\\phantom{backups}$, but $z$

\`\`\`dot
digraph { a -> b } // then c
\`\`\`
`

test("what Markdown hides is on the page, takes comments, and is quoted exactly", async () => {
  const box = sandbox({ "pl\u200ban.md": PLAN })
  const review = await box.open(["annotate", "pl\u200ban.md"])
  const page = await visit(review)
  const article = page.getByRole("article")
  await page.getByRole("banner").locator("[data-label='U+200B']").first().waitFor()
  await article.locator(".drawing > details[open]").getByText("then c").waitFor()
  await expect.poll(() => article.locator("code.math").allTextContents()).toEqual(["$y\\phantom{backups}$"])

  await commentOn(page, "the audit table", "No")
  await commentOn(page, "Never", "Why?", { to: "retry" })
  await article.locator(LABEL).click()
  await button(page, "Comment").click()
  await writeComment(page, `What is ${SMUGGLED}?`)
  await page.locator(`:not(article *)${LABEL}`).first().waitFor()
  await expectAccessible(page)
  await button(page, "Source").first().click()
  await page.locator(`article.source ${LABEL}`).waitFor()

  await send(page)
  const { stdout } = await review.done
  for (const quote of ["the audit table", "**Never** retry", SMUGGLED]) expect(stdout).toContain(`\n${quote}\n`)
})
