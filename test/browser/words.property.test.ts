import { readFileSync } from "node:fs"
import { join } from "node:path"
import type { Locator, Page } from "playwright-core"
import { expect, it, onTestFailed } from "vitest"
import { button, select, visit } from "../support/browser.ts"
import { ownPort } from "../support/network.ts"
import { randomFrom } from "../support/random.ts"
import { sandbox } from "../support/sandbox.ts"
import {
  type Applied,
  cardOf,
  downloaded,
  editsButton,
  headButton,
  type Item,
  Model,
  sendButton,
  weightOf,
  wordsOf
} from "./wordsModel.ts"

const FIRST_SEED = Number(process.env.SEED ?? 1)
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 1) }, (_, index) => FIRST_SEED + index)
const STEPS = 45

const PLACES = ["dawn", "reef", "rum", "tide"]
const CARGO = ["figs", "salt", "rope", "tar", "oats", "silk"]
/** No random step takes this one, so every seed can end by replacing it. */
const LAST_CARGO = "wine"
const PLAN = `# Plan\n\n${PLACES.map((place) => `Mind the ${place}.\n\n`).join("")}:::question\nSail?\n- Yes\n- No\n:::\n${[...CARGO, LAST_CARGO].map((cargo) => `\nLoad the ${cargo}.\n`).join("")}`

it.for(SEEDS)("the agent gets what was written in two tabs, with seed %i", { timeout: 300_000 }, async (seed) => {
  const { below } = randomFrom(seed)
  const oneOf = <A>(items: ReadonlyArray<A>): A | undefined => items[below(items.length)]
  const box = sandbox({ "plan.md": PLAN }, { env: await ownPort() })
  const { id, url } = await box.open(["annotate", "plan.md", "--no-wait"])
  // The tabs share a profile, and so its storage.
  let page = await visit({ url })
  let other = await page.context().newPage()
  await other.goto(url)

  const model = new Model()
  const story: Array<string> = []
  onTestFailed(() => console.error(story.join("\n"), model.items))
  /** What each tab's toast offers to bring back. */
  const losses = new Map<Page, { item: Item; was: Item; left: string } | Applied>()

  let words = 0
  const newWord = () => `${oneOf(["No", "Yes", "é", "暗", "x"])}${++words};`
  const comments = () => model.unsent.filter(({ isAnswer, replaces }) => !isAnswer && !replaces)
  const replacements = () => model.unsent.filter(({ replaces }) => replaces)
  const saved = () => comments().filter((item) => item.saved !== undefined && item.box === undefined)
  const press = (target: Locator) => (below(3) === 0 ? target.dblclick() : target.click())

  const openBox = async (item: Item, tab = page) => {
    const textbox = cardOf(tab, item).getByRole("textbox")
    if ((await textbox.count()) === 0) await press(headButton(tab, item, /^Edit/))
    await textbox.focus()
    return textbox
  }
  /** Types at the end of whichever box has the keyboard. */
  const typeWord = async (tab = page) => {
    const word = newWord()
    await tab.keyboard.press("Control+End")
    await tab.keyboard.type(word)
    return word
  }
  const focusedBox = () =>
    page.evaluate(() => {
      const card = document.activeElement?.closest(".composer:has(textarea:focus:read-write)")?.closest("[data-key]")
      return card && { key: card.dataset.key, replyTo: card.parentElement?.closest("[data-key]")?.dataset.key }
    })
  const typeOn = async () => {
    const focused = await focusedBox()
    if (!focused) return false
    const item = model.items.find(({ key }) => key === focused.key) ?? model.add(focused)
    item.box = wordsOf(item) + (await typeWord())
  }
  const stateOf = (item: Item) => wordsOf(item) && `${wordsOf(item)}|${weightOf(item)}`
  const lose = (item: Item, change: Item) => {
    const was = { ...item }
    Object.assign(item, change)
    if (wordsOf(was) !== "") losses.set(page, { item, was, left: stateOf(item) })
  }
  const remove = async (item: Item, tab = page) => {
    const cancel = button(cardOf(tab, item), "Cancel")
    if ((await cancel.count()) > 0) await cancel.click()
    await press(headButton(tab, item, /^Remove/))
  }
  /** A resolved thread is folded until it is clicked. */
  const unfold = (thread: Item) => cardOf(page, thread).locator(".number").click()

  const stored = async (tab = page) => {
    await tab.evaluate(() => dispatchEvent(new Event("blur")))
    await tab.waitForFunction(() => !Object.values(localStorage).some((value) => value.includes('"seen"')))
  }
  const inStep = async () => {
    await stored()
    for (const tab of [page, other]) await model.expectOn(tab)
  }
  const restart = async () => {
    await box.run(["sessions"])
    await stored()
    await stored(other)
  }
  const collected = async () => {
    await page.getByText("Nobody has collected it yet.").waitFor()
    const { stdout } = await box.run(["wait", id])
    for (const tab of [page, other]) await tab.getByText("The agent has collected it.").waitFor()
    return stdout
  }

  /** The text is drawn anew after each write, and a selection has to wait for that. */
  const written = async (word: string) => {
    for (const tab of [page, other]) await tab.getByRole("article").getByText(`Load the ${word}.`).waitFor()
    expect(readFileSync(join(box.root, "plan.md"), "utf8")).toBe(model.edited(PLAN))
  }
  const undone = (edit: Applied) => {
    model.undo(edit)
    return written(edit.was)
  }
  const applyButton = (item: Item) => button(cardOf(page, item), "Apply to file")
  const apply = async (item: Item) => {
    await press(applyButton(item))
    const edit = model.apply(item)
    losses.set(page, edit)
    await written(edit.now)
  }

  const replace = async (cargo: string, appliesAtOnce: boolean) => {
    await select(page, cargo)
    await press(button(page, "Replace"))
    const item = model.add({ ...(await focusedBox()), replaces: cargo, box: newWord() })
    await cardOf(page, item).getByRole("textbox").fill(wordsOf(item))
    if (appliesAtOnce) return apply(item)
    await press(button(cardOf(page, item), "Save comment"))
    await cardOf(page, item).getByRole("textbox").waitFor({ state: "detached" })
    model.save(item)
  }
  const weigh = async (item: Item, weight = oneOf(["Blocking", "Question", "Nit"])) => {
    await openBox(item)
    await button(cardOf(page, item), weight).click()
    Object.assign(item, { box: wordsOf(item), boxWeight: weightOf(item) === weight ? "" : weight })
  }

  /** A step gives `false` if there is nothing to do it to. */
  type Steps = Record<string, () => Promise<unknown>>
  const withOne = (items: () => Array<Item>, act: (item: Item) => Promise<unknown>) => async () => {
    const item = oneOf(items())
    return item ? act(item) : false
  }

  const writing: Steps = {
    typeOn,
    comment: async () => {
      await select(page, oneOf(PLACES))
      await press(button(page, "Comment"))
      expect(await typeOn(), "a box has the keyboard").not.toBe(false)
    },
    open: withOne(comments, openBox),
    edit: withOne(comments, (item) => openBox(item).then(typeOn)),
    weigh: withOne(() => comments().filter(wordsOf), weigh),
    rewrite: withOne(comments, async (item) => {
      const textbox = await openBox(item)
      item.box = below(2) === 0 ? "" : newWord()
      await textbox.fill(item.box)
    }),
    save: withOne(
      () => comments().filter(wordsOf),
      async (item) => {
        await openBox(item)
        await press(button(cardOf(page, item), "Save comment"))
        await cardOf(page, item).getByRole("textbox").waitFor({ state: "detached" })
        model.save(item)
      }
    ),
    saveAndUndo: withOne(saved, async (item) => {
      await openBox(item)
      await typeWord()
      await page.keyboard.press("Control+Enter")
      await page.keyboard.press("Control+z")
      await cardOf(page, item).getByRole("textbox").waitFor({ state: "detached" })
    }),
    cancel: withOne(
      () => comments().filter((item) => item.box !== undefined),
      async (item) => {
        await press(button(cardOf(page, item), "Cancel"))
        lose(item, { box: undefined, boxWeight: undefined })
      }
    ),
    remove: withOne(saved, async (item) => {
      await remove(item)
      lose(item, { saved: undefined })
    }),
    undoByToast: async () => {
      if (!box.hasServer() && "now" in (losses.get(page) ?? {})) return false
      // The toast leaves by itself, so it is looked for and clicked in one go.
      const wasThere = await button(page, "Undo").evaluateAll(([undo]) => Boolean(undo) && !undo.click())
      const loss = losses.get(page)
      if (!wasThere || !loss) return false
      if ("now" in loss) return model.untold.includes(loss) ? undone(loss) : undefined
      const { item, was, left } = loss
      const isAsLeft = !item.isSent && stateOf(item) === left
      if (!isAsLeft && stateOf(item) === stateOf(was)) return
      const back = isAsLeft ? item : model.add({ replyTo: item.replyTo })
      if (was.box === undefined) model.save(back, was.saved, weightOf(was))
      else Object.assign(back, { box: was.box, boxWeight: weightOf(was) })
    },
    reply: withOne(
      () => model.sentThreads,
      async (thread) => {
        await unfold(thread)
        await page.keyboard.press("Shift+R")
        await typeOn()
      }
    ),
    answer: async () => {
      const last = model.items.findLast(({ isAnswer }) => isAnswer)
      const item = last && !last.isSent ? last : model.add({ isAnswer: true, saved: "", choice: last?.choice })
      await page.getByRole("textbox", { name: "Your answer to: Sail?" }).focus()
      item.saved += await typeWord()
      const choice = oneOf(["Yes", "No", undefined])
      if (!choice) return
      await page.getByRole("radio", { name: choice }).check()
      item.choice = choice
    }
  }

  const take = async (steps: Steps, names = Object.keys(steps)) => {
    for (;;) {
      const name = oneOf(names)
      story.push(name)
      if ((await steps[name]()) !== false) return model.expectOn(page)
      story.pop()
    }
  }

  const send = async () => {
    if (model.count === 0) return false
    const copy = await downloaded(page)
    await press(sendButton(page))
    const feedback = await collected()
    model.expectIn(feedback)
    expect(feedback).toBe(copy)
  }

  const events: Steps = {
    send,
    replace: async () => {
      const cargo = oneOf(CARGO.filter((word) => !model.items.some(({ replaces }) => replaces === word)))
      if (!cargo) return false
      return replace(cargo, below(3) > 0)
    },
    apply: withOne(replacements, apply),
    applyInOutage: withOne(replacements, async (item) => {
      await inStep()
      await box.killServer()
      await applyButton(item).click()
      await page.locator(".toast").getByText("is not answering").waitFor()
      await restart()
      await written(item.replaces)
    }),
    undoApplied: async () => {
      const at = below(model.untold.length)
      const edit = model.untold[at]
      if (!edit) return false
      await editsButton(page).dispatchEvent("click")
      await button(page, /^Undo the edit/)
        .nth(at)
        .click()
      await undone(edit)
      await model.expectOn(page)
      if (model.untold.length > 0) await editsButton(page).dispatchEvent("click")
    },
    /** Done would end the review, so the question is only ever answered with Go back. */
    doneOverBlocking: async () => {
      const isBlocking = ({ key, state }: Item) =>
        state !== "resolved" &&
        model.items.some((one) => one.isSent && (one.replyTo ?? one.key) === key && one.weight === "Blocking")
      const blocking = model.sentThreads.filter(isBlocking)
      if (model.count > 0 || blocking.length === 0) return false
      await press(sendButton(page))
      await expect.poll(() => page.getByRole("dialog").getByRole("listitem").count()).toBe(blocking.length)
      await button(page, "Go back").click()
    },
    switchTabs: async () => {
      await inStep()
      ;[page, other] = [other, page]
    },
    reload: async () => {
      await page.reload()
    },
    reloadTheOther: async () => {
      await other.reload()
      await inStep()
    },
    settle: withOne(
      () => model.sentThreads.filter(({ key }) => !model.unsent.some(({ replyTo }) => replyTo === key)),
      async (thread) => {
        await unfold(thread)
        const cancel = button(cardOf(page, thread), "Cancel")
        if ((await cancel.count()) > 0) await cancel.click()
        const wasResolved = thread.state === "resolved"
        await press(button(cardOf(page, thread), wasResolved ? "Reopen" : "Resolve"))
        await cardOf(page, thread)
          .getByText(wasResolved ? "Reopened" : "Resolved")
          .waitFor()
        thread.state = wasResolved ? "reopened" : "resolved"
      }
    ),
    outage: async () => {
      await box.killServer()
      for (let left = 1 + below(4); left > 0; left--) await take(writing)
      story.push("the server is back")
      if (below(2) === 0) return restart()
      await page.goto("about:blank")
      await box.run(["sessions"])
      await page.goto(url)
    },
    /** Neither tab can see what the other does to the same draft. */
    clash: withOne(saved, async (item) => {
      await inStep()
      await box.killServer()
      await openBox(item)
      const mine = item.saved + (await typeWord())
      if (below(2) === 0) {
        await remove(item, other)
        losses.delete(other)
        await restart()
        await expect.poll(() => cardOf(other, item).getByRole("textbox").inputValue()).toBe(mine)
        await button(cardOf(page, item), "Save comment").click()
        await cardOf(page, item).getByRole("textbox").waitFor({ state: "detached" })
        return model.save(item, mine)
      }
      await openBox(item, other)
      const theirs = item.saved + (await typeWord(other))
      await restart()
      // The tab that reaches the server first keeps the comment.
      await expect.poll(() => cardOf(page, item).getByRole("textbox").count()).toBe(1)
      item.box = await cardOf(page, item).getByRole("textbox").inputValue()
      model.add({ replyTo: item.replyTo, box: item.box === mine ? theirs : mine, boxWeight: weightOf(item) })
    }),
    /** The last word has not reached the server when the other tab sends, so that one takes it from the browser's storage. */
    typeWhileTheOtherSends: withOne(
      () => comments().filter(wordsOf),
      async (item) => {
        await inStep()
        await openBox(item)
        await page.route("**/api/edit", (route) => route.abort())
        item.box = wordsOf(item) + (await typeWord())
        await other.waitForFunction(
          (words) => Object.values(localStorage).some((value) => value.includes(words)),
          item.box
        )
        await sendButton(other).click()
        model.expectIn(await collected())
        await page.unroute("**/api/edit")
        await stored()
      }
    )
  }

  const often = [
    "switchTabs",
    "switchTabs",
    "switchTabs",
    "save",
    "comment",
    "undoByToast",
    "undoByToast",
    "typeOn",
    "weigh",
    "weigh"
  ]
  const all = { ...writing, ...events }
  for (let step = 0; step < STEPS; step++) await take(all, [...Object.keys(all), ...often, "replace", "undoApplied"])

  // Chance alone seldom reaches these, so every seed ends with them, and none may find nothing to do.
  const ending: Steps = {
    replace: () => replace(LAST_CARGO, false),
    applyInOutage: events.applyInOutage,
    apply: events.apply,
    undoApplied: events.undoApplied,
    applyAgain: events.apply,
    comment: writing.comment,
    block: () => weigh(model.items.at(-1), "Blocking"),
    send,
    doneOverBlocking: events.doneOverBlocking
  }
  for (const [name, step] of Object.entries(ending)) {
    story.push(name)
    expect(await step(), name).not.toBe(false)
    await model.expectOn(page)
  }
  await inStep()

  const { stdout: exported } = await box.run(["export", id])
  expect((exported.match(/(?<=^> |^- Replace it with:\n\n```\n).*/gm) ?? []).sort()).toEqual(
    model.items.flatMap((item) => (item.isSent && wordsOf(item)) || []).sort()
  )
})
