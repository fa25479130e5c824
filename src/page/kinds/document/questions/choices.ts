export interface Choice {
  /** What the agent is told. No two of one question are the same. */
  readonly label: string
  readonly item: HTMLElement
  readonly input: HTMLInputElement
}

const blockOf = (run: Element | undefined): Element | null | undefined => run?.closest("li, p, pre, td, th")

/** An image or a formula has no words of its own, so its source stands for it. */
const textOf = (run: HTMLElement, source: string): string =>
  run.dataset.e && run.firstElementChild
    ? source.slice(Number(run.dataset.s), Number(run.dataset.e))
    : (run.textContent ?? "")

const wordsIn = (item: Element, source: string): string =>
  [...item.querySelectorAll<HTMLElement>("[data-s]:not([data-s] *)")]
    .map((run, at, runs) => (blockOf(run) === blockOf(runs[at - 1]) ? "" : " ") + textOf(run, source))
    .join("")
    .replace(/\s+/g, " ")
    .trim()

/** Gives each item of a rendered list a radio button or a checkbox. */
export const choicesIn = (
  list: Element,
  source: string,
  control: { readonly type: "radio" | "checkbox"; readonly name: string }
): ReadonlyArray<Choice> => {
  const items = [...list.querySelectorAll<HTMLElement>(":scope > li:not(.mark)")]
  const wordings = items.map((item) => wordsIn(item, source))
  return items.map((item, at) => {
    const words = wordings[at] as string
    const isTelling = words !== "" && wordings.indexOf(words) === wordings.lastIndexOf(words)
    const label = isTelling ? words : `${words} (choice ${at + 1})`.trim()
    const input = Object.assign(document.createElement("input"), { ...control, ariaLabel: label })
    // Agents often write choices as tasks.
    item.querySelector(":scope > input, :scope > :not(ul, ol) input")?.remove()
    item.className = "option"
    item.prepend(input)
    return { label, item, input }
  })
}
