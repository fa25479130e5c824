import type Turndown from "turndown"
import { all } from "./tidy.ts"

const WIDEST_SPAN = 100

const spanOf = (cell: Element, name: "colspan" | "rowspan"): number =>
  Math.min(Math.max(Number.parseInt(cell.getAttribute(name) ?? "", 10) || 1, 1), WIDEST_SPAN)

/** Markdown has no merged cells, so the places that one covers stay empty and the others keep their columns. */
const gridOf = (table: Element, textOf: (cell: Element) => string): ReadonlyArray<ReadonlyArray<string>> => {
  const coveredUntil: Array<number> = []
  return all(table, "tr").map((row, rowIndex) => {
    const texts: Array<string> = []
    for (const cell of Array.from(row.children)) {
      while ((coveredUntil[texts.length] ?? 0) > rowIndex) texts.push("")
      for (let step = 0; step < spanOf(cell, "colspan"); step++) {
        coveredUntil[texts.length] = rowIndex + spanOf(cell, "rowspan")
        texts.push(step === 0 ? textOf(cell) : "")
      }
    }
    return texts
  })
}

/** Our own rule, since the GFM plugin's takes time by the square of the rows. */
export const tables: Turndown.Plugin = (turndown) => {
  const contents = new WeakMap<Element, string>()
  const textOf = (part: Element): string =>
    (contents.get(part) ?? "").trim().replaceAll("|", "\\|").replace(/ *\n+/g, "<br>")

  turndown.addRule("cell", {
    filter: ["th", "td", "caption"],
    replacement: (content, cell) => {
      contents.set(cell, content)
      return `\n\n${content}\n\n`
    }
  })

  turndown.addRule("table", {
    filter: "table",
    replacement: (content, table) => {
      // A table that lays out a page holds what no Markdown cell can, so its cells follow each other as blocks.
      const isLayout = table.querySelector("table, pre, h1, h2, h3, h4") || all(table, "th, td").length < 2
      if (isLayout) return `\n\n${content}\n\n`
      const grid = gridOf(table, textOf)
      const columns = grid.reduce((most, row) => Math.max(most, row.length), 0)
      const [head = [], ...body] = table.querySelector("tr")?.querySelector("th") ? grid : [[], ...grid]
      const lines = [head, Array<string>(columns).fill("---"), ...body].map(
        (row) => `| ${Array.from({ length: columns }, (_, column) => row[column] ?? "").join(" | ")} |`
      )
      return `\n\n${all(table, "caption").map(textOf).join(" ")}\n\n${lines.join("\n")}\n\n`
    }
  })
}
