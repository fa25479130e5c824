import { readFileSync } from "node:fs"
import type { Locator, Page } from "playwright-core"
import { expect } from "vitest"
import { button } from "../support/browser.ts"

/** A comment, reply or answer, as the person would describe it. */
export interface Item {
  /** The page makes the key, so it is read from there once the words are on the screen. */
  key?: string
  saved?: string
  /** The words in its open box. */
  box?: string
  /** The weight that was saved, and the one in its open box, where an empty one is none. */
  weight?: string
  boxWeight?: string
  replyTo?: string
  isAnswer?: boolean
  /** For a Replace, the word that it is on. */
  replaces?: string
  choice?: string
  isSent?: boolean
  state?: "resolved" | "reopened"
}

/** A Replace that the person has applied to the file. */
export interface Applied {
  readonly item: Item
  readonly was: string
  readonly now: string
  isTold?: boolean
}

export const wordsOf = ({ box, saved }: Item): string => box ?? saved ?? ""

export const weightOf = ({ box, boxWeight, weight }: Item): string =>
  (box === undefined ? undefined : boxWeight) ?? weight ?? ""

export const cardOf = (page: Page, { key }: Item): Locator => page.locator(`[data-key="${key}"]`)

/** A button of the card itself, not of a reply in it. */
export const headButton = (page: Page, item: Item, name: RegExp): Locator =>
  button(cardOf(page, item).locator("> .card-head"), name)

export const sendButton = (page: Page): Locator => button(page, /^(Send feedback|Done)/)

/** It hides while a box lies under it. */
export const editsButton = (page: Page): Locator =>
  page.getByRole("button", { name: /^\d+ edits?$/, includeHidden: true })

const shownOn = (page: Page) =>
  page.locator("[data-key]").evaluateAll((cards) =>
    cards.map((card) => ({
      key: card.dataset.key,
      words:
        card.querySelector(":scope > .composer textarea")?.value ??
        card.querySelector(":scope > .body:not(:has(strong))")?.textContent ??
        "",
      weight:
        card.querySelector(":scope > .composer .weights [aria-pressed=true], :scope > .card-head [data-weight]")
          ?.textContent ?? "",
      choice: card.querySelector(":scope > .body strong")?.textContent ?? "",
      isDraft: !card.matches("[data-status=sent], li:not(:has(textarea, .badge))")
    }))
  )

/** What the person has written and the agent has yet to get. It knows nothing of tabs, requests or storage. */
export class Model {
  items: Array<Item> = []
  applied: Array<Applied> = []

  add(item: Item): Item {
    this.items.push(item)
    return item
  }

  /** Those that have a card or a box. */
  get unsent(): Array<Item> {
    return this.items.filter(({ isSent, saved, box }) => !isSent && (saved ?? box) !== undefined)
  }

  get drafts(): Array<Item> {
    return this.unsent.filter((item) => wordsOf(item) !== "" || item.choice)
  }

  get sentThreads(): Array<Item> {
    return this.items.filter(({ isSent, replyTo, isAnswer }) => isSent && !replyTo && !isAnswer)
  }

  get untold(): Array<Applied> {
    return this.applied.filter(({ isTold }) => !isTold)
  }

  apply(item: Item): Applied {
    const edit = { item, was: item.replaces ?? "", now: wordsOf(item) }
    Object.assign(item, { saved: undefined, box: undefined })
    this.applied.push(edit)
    return edit
  }

  undo(edit: Applied): void {
    this.applied = this.applied.filter((other) => other !== edit)
    this.save(edit.item, edit.now)
  }

  /** What the file has to hold. */
  edited(original: string): string {
    return this.applied.reduce((text, { was, now }) => text.replace(was, now), original)
  }

  isReplied({ key }: Item): boolean {
    return this.drafts.some(({ replyTo }) => replyTo === key)
  }

  get count(): number {
    return (
      this.drafts.length + this.sentThreads.filter((one) => one.state === "reopened" && !this.isReplied(one)).length
    )
  }

  save(item: Item, words = wordsOf(item), weight = weightOf(item)): void {
    Object.assign(item, { saved: words, weight, box: undefined, boxWeight: undefined })
  }

  /** The drafts on the screen and the count on the button must be the model's. */
  async expectOn(page: Page): Promise<void> {
    const told = (choice = "", words: string, weight: string) => `${choice}|${words}|${weight}`
    let shown: Awaited<ReturnType<typeof shownOn>> = []
    const look = async () => {
      shown = (await shownOn(page)).filter(({ isDraft, words, choice }) => isDraft && (words || choice))
      const label = (await sendButton(page).textContent()) ?? ""
      const edits = Number.parseInt((await editsButton(page).allTextContents())[0] ?? "0", 10)
      return { drafts: shown.map(({ choice, words, weight }) => told(choice, words, weight)).sort(), label, edits }
    }
    await expect.poll(look, { interval: 20 }).toEqual({
      drafts: this.drafts.map((item) => told(item.choice, wordsOf(item), weightOf(item))).sort(),
      label: this.count > 0 ? `Send feedback ${this.count}` : "Done",
      edits: this.untold.length
    })
    for (const item of this.drafts.filter(({ key }) => !key)) {
      const isFree = (key: string) => !this.unsent.some((other) => other.key === key)
      item.key = shown.find(({ key, words }) => words === wordsOf(item) && isFree(key))?.key
    }
  }

  /** The agent must get every draft and nothing else. They count as sent from then on. */
  expectIn(feedback: string): void {
    const lines = (pattern: RegExp) => (feedback.match(pattern) ?? []).sort()
    const { drafts, count } = this
    for (const item of drafts) this.save(item)
    for (const thread of this.sentThreads) if (thread.state && this.isReplied(thread)) thread.state = "reopened"
    expect(lines(/(?<=^> |^Replace it with:\n\n```\n).*/gm)).toEqual(drafts.map(wordsOf).filter(Boolean).sort())
    expect(lines(/(?<=^\+Load the ).*/gm)).toEqual(this.untold.map(({ now }) => `${now}.`).sort())
    for (const edit of this.applied) edit.isTold = true
    const weighed = [...feedback.matchAll(/^(Blocking|Question|Nit): .*\n\n> (.*)/gm)]
    for (const item of drafts.filter(wordsOf)) {
      // A reply in a blocking thread is introduced as blocking, whatever its own weight.
      const inThread = this.items.filter(({ key, replyTo = key }) => item.replyTo && replyTo === item.replyTo)
      const [, weight = ""] = weighed.find(([, , words]) => words === wordsOf(item)) ?? []
      if (item.weight || !inThread.some((other) => other.weight === "Blocking")) expect(weight).toBe(weightOf(item))
    }
    expect(lines(/(?<=^Chosen: ).*/gm)).toEqual(drafts.flatMap(({ choice }) => choice ?? []).sort())
    expect(lines(/has reopened it/g)).toHaveLength(this.sentThreads.filter(({ state }) => state === "reopened").length)
    expect(feedback).toContain(`: ${count} comment`)
    for (const item of this.unsent)
      Object.assign(item, drafts.includes(item) ? { isSent: true } : { saved: undefined, box: undefined })
    for (const thread of this.sentThreads) if (thread.state === "reopened") thread.state = undefined
  }
}

export const downloaded = async (page: Page): Promise<string> => {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download feedback").click()])
  return readFileSync(await download.path(), "utf8")
}
