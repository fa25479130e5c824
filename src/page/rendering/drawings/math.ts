import temml from "temml"
import fontUrl from "temml/dist/Temml.woff2?url"
import styles from "temml/dist/Temml-Local.css?text"
import { formulaAt } from "../../../domain/markdown/math.ts"
import { formulaHidesWords } from "../../../domain/markdown/undrawn.ts"
import { failure, foldBehind, selectsOnClick } from "./figure.ts"

// Imported as CSS, these rules would join the first load of every document.
const sheet = new CSSStyleSheet()
sheet.replaceSync(styles.replace("url('Temml.woff2')", `url("${new URL(fontUrl, import.meta.url)}")`))

/** MathML, which the browser draws. Untrusted TeX gets no links, images or styles, and no huge boxes. */
const typeset = (tex: string, displayMode: boolean, className: string): HTMLElement => {
  if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet)
  const element = Object.assign(document.createElement("span"), { className })
  temml.render(tex, element, { displayMode, throwOnError: true, trust: false, maxSize: [20, 300] })
  // A `\label` or `\ref` would name elements of the page.
  for (const named of element.querySelectorAll("[id], [href]"))
    for (const name of ["id", "href"]) named.removeAttribute(name)
  return element
}

export const drawFence = (code: HTMLElement): void => {
  try {
    const tex = code.textContent ?? ""
    const formula = typeset(tex, true, "picture")
    foldBehind(code, formula, formulaHidesWords(tex, formula.textContent ?? ""))
  } catch (error) {
    code.parentElement?.after(failure("formula", error))
  }
}

/** `code` holds the formula as written, inside the atom that stands for it. */
export const drawFormula = (code: HTMLElement): void => {
  const { tex = "", isDisplay = false } = formulaAt(code.textContent ?? "", 0) ?? {}
  const atom = code.parentElement ?? code
  try {
    const formula = typeset(tex, isDisplay, isDisplay ? "formula picture" : "formula")
    if (formulaHidesWords(tex, formula.textContent ?? "")) code.before(formula)
    else code.replaceWith(formula)
    selectsOnClick(formula, atom)
  } catch (error) {
    atom.after(failure("formula", error))
  }
}
