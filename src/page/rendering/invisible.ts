import { hasInvisible, withLabels } from "../../domain/text/invisible.ts"
import { textNodesIn } from "./textNodes.ts"

// CSS draws the label, and the characters stay in the text, so that offsets and quotes hold.
const labelled = (label: string, run: string): HTMLElement => {
  const element = Object.assign(document.createElement("span"), { className: "invisible", textContent: run })
  element.dataset.label = label
  return element
}

export const labelInvisible = (part: Element): void => {
  if (!hasInvisible(part.textContent ?? "")) return
  for (const node of textNodesIn(part))
    if (hasInvisible(node.data)) node.replaceWith(...withLabels(node.data, labelled))
}
