import { join } from "node:path"
import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import {
  button,
  commentBox,
  commentOn,
  highlighted,
  select,
  send,
  thread,
  visit,
  writeComment
} from "../support/browser.ts"
import { sandbox } from "../support/sandbox.ts"

const PLAN = `# Voyage

1. Load the tea and the biscuits into the forward hold.
2. Sail at dawn through the northern channel with the tide.
3. Tow the dinghy behind us for the whole crossing.

Mind the reef on the way home.
`

it("shows each thread's request, reply and change in the open tab, and only the person settles it", async () => {
  const box = sandbox({ "plan.md": PLAN })
  const { id, url, done } = await box.open(["annotate", "plan.md"])
  const page = await visit({ url })
  await commentOn(page, "tea and the biscuits", "Coffee too")
  await commentOn(page, "Sail at dawn", "Too early")
  await commentOn(page, "Tow the dinghy behind us for the whole crossing.", "Never tow it")
  await send(page)
  await done

  await button(thread(page, 2), "Reply").click()
  await page.keyboard.type("Half a tho")
  box.write("plan.md", PLAN.replace("dawn", "noon").replace(/Tow.*/, "Lash everything small on deck."))
  await box.run(["reply", id, "1", "<b>No room</b> for coffee"])
  await page.getByText("The agent replied in thread 1.").waitFor()
  const second = await box.open(["annotate", "plan.md"])
  await page.getByText("Round 2", { exact: true }).first().waitFor()
  await page.keyboard.type("ught")
  expect(await commentBox(page).inputValue()).toBe("Half a thought")

  expect(await thread(page, 1).innerText()).toMatch(/Coffee too.*Agent.*<b>No room<\/b>.*this text has not changed/s)
  expect(await thread(page, 2).locator("del, ins").allInnerTexts()).toEqual(["dawn", "noon"])
  const rewritten = page.getByRole("complementary", { name: "Comments", exact: true }).getByLabel("Thread 3")
  expect(await rewritten.innerText()).toMatch(/Outdated.*Before.*Tow the dinghy.*Now.*Lash everything small/s)
  await expectAccessible(page)

  await button(thread(page, 3), "Resolve").click()
  await thread(page, 3).getByText("Resolved").waitFor()
  await page.reload()
  expect(await commentBox(page).inputValue()).toBe("Half a thought")
  await writeComment(page, "Later still")
  await page.keyboard.press("k")
  await page.keyboard.press("Shift+D")
  await thread(page, 1).getByText("Resolved").waitFor()
  await page.keyboard.press("j")
  await expect.poll(() => highlighted(page)).not.toContain("tea and the biscuits")
  await send(page)
  const { stdout } = await second.done
  expect(stdout).toMatch(/## 2\. Reply \(line 4\).*Sail at noon.*> Later still/s)
  expect(stdout).not.toContain("Still open")
})

it("renders replies, leads to the unread, and asks before approving over a blocking thread", async () => {
  const box = sandbox({ "plan.md": `${PLAN}${"\nCalm water.\n".repeat(60)}\nDrop anchor.\n`, "src/cargo_hold.ts": "" })
  box.write(join(box.dataDir, "config.json"), JSON.stringify({ labels: ["Ask the captain"] }))
  const { id, url, done } = await box.open(["annotate", "plan.md", "--gate"])
  const page = await visit({ url })
  await select(page, "Drop anchor")
  await page.keyboard.press("Enter")
  await commentBox(page).pressSequentially("See @hold")
  await page.getByRole("option", { name: "src/cargo_hold.ts" }).waitFor()
  await expectAccessible(page)
  await page.keyboard.press("Enter")
  await button(page, "Blocking").click()
  await page.keyboard.type("first")
  await button(page, "Save comment").click()
  await select(page, "reef")
  await page.keyboard.press("Alt+1")
  await thread(page, 2).getByText("Ask the captain").waitFor()
  await send(page)
  expect((await done).stdout).toMatch(/Blocking: .*> See @src\/cargo_hold.ts first/s)

  const second = await box.open(["annotate", "plan.md", "--gate"])
  const reply = "As in #2, not #9:\n**use** `<b>`\n\n```ts\nconst depth = 3\n```\n\n![chart](https://example.com/a.png)"
  await box.run(["reply", id, "1", reply])
  await button(page, "Threads, 1 unread").click()
  const list = page.getByRole("complementary", { name: "Threads" })
  for (const filter of ["Unanswered 1", "Open 2", "Resolved 0", "Unread 1"]) await button(list, filter).click()
  await expect
    .poll(() => list.getByRole("listitem").allInnerTexts())
    .toEqual([expect.stringMatching(/#1.*Unread.* use <b> const depth/s)])
  await page.keyboard.press("Shift+U")
  await button(page, "Threads").waitFor()
  await thread(page, 1).locator("pre .hljs-keyword").waitFor()
  await button(thread(page, 1), "Load image from example.com").waitFor()
  expect(await thread(page, 1).innerText()).toContain("As in #2, not #9:\nuse <b>")
  expect(await thread(page, 1).getByRole("link").allInnerTexts()).toEqual(["#2"])
  await thread(page, 1).getByRole("link").click()
  await page.locator('[aria-label="Thread 2"]:focus').waitFor()

  await button(page, "Approve").dblclick()
  const question = page.getByRole("dialog", { name: "A blocking thread is still open" })
  await question.getByText("See @src/cargo_hold.ts first").waitFor()
  await page.keyboard.press("Enter")
  await question.waitFor({ state: "detached" })
  await page.keyboard.press("j")
  await expectAccessible(page)
  await button(page, "Approve").click()
  await button(question, "Approve anyway").click({ trial: true })
  await expectAccessible(page)
  await button(question, "Approve anyway").click()
  expect((await second.done).stdout).toMatch(/^# Approved with Notes.*- Thread 1 \(blocking/s)
})
