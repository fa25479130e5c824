import { type ComponentChildren, h, options } from "preact"
import { hasInvisible, spelledOut, withLabels } from "../../domain/text/invisible.ts"

const holdsInvisible = (children: unknown): boolean =>
  typeof children === "string" ? hasInvisible(children) : Array.isArray(children) && children.some(holdsInvisible)

// As a component, so that the hook below does not label these characters a second time.
const Verbatim = ({ text }: { readonly text: string }) => text

const label = (name: string, text: string) =>
  h("span", { class: "invisible", "data-label": name }, h(Verbatim, { text }))

const relabelled = (children: ComponentChildren, isPlain: boolean): ComponentChildren => {
  if (Array.isArray(children)) return children.map((child) => relabelled(child, isPlain))
  if (typeof children !== "string" || !hasInvisible(children)) return children
  return isPlain ? spelledOut(children) : h("span", null, withLabels(children, label))
}

/** Labels invisible characters in the text of every element that Preact draws, so that no view can forget to. */
export const labelInvisibleEverywhere = (): void => {
  const { vnode: next } = options
  options.vnode = (node) => {
    const { type, props } = node
    if (typeof type === "string" && type !== "textarea" && holdsInvisible(props.children)) {
      props.children = relabelled(props.children, type === "option")
    }
    next?.(node)
  }
}
