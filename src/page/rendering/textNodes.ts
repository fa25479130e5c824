export type Point = readonly [node: Node, offset: number]

export const textNodesIn = (root: Node): Array<Text> => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  const nodes: Array<Text> = []
  while (walker.nextNode()) nodes.push(walker.currentNode as Text)
  return nodes
}

/** How many characters of `root` come before a point inside it. */
export const charactersBefore = (root: Node, [node, offset]: Point): number => {
  const range = new Range()
  range.setStart(root, 0)
  range.setEnd(node, offset)
  return range.toString().length
}

/** The point after `count` characters of some nodes. Between two, a start goes with the second and an end with the first. */
export const pointIn = (nodes: ReadonlyArray<Text>, count: number, side: "start" | "end"): Point | undefined => {
  let left = count
  for (const node of nodes) {
    if (left < node.length || (left === node.length && side === "end")) return [node, left]
    left -= node.length
  }
  return undefined
}

export const pointAfter = (root: Node, count: number, side: "start" | "end"): Point =>
  pointIn(textNodesIn(root), count, side) ?? [root, root.childNodes.length]

/** For a change that splits or wraps text nodes, in which the person may already be selecting. */
export const keepingSelection = (root: Element, change: () => void): void => {
  const selection = getSelection()
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = selection ?? {}
  const held = (point: Point): (() => Point) => {
    if (!root.contains(point[0])) return () => point
    const count = charactersBefore(root, point)
    return () => pointAfter(root, count, "end")
  }
  // A caret may be in a text box, which setting the selection would take the focus from.
  const isTouched =
    !selection?.isCollapsed && anchorNode && focusNode && (root.contains(anchorNode) || root.contains(focusNode))
  const ends = isTouched ? ([held([anchorNode, anchorOffset]), held([focusNode, focusOffset])] as const) : undefined
  change()
  if (ends) selection?.setBaseAndExtent(...ends[0](), ...ends[1]())
}

/** The node if it is an element, and else the one around it. */
export const elementOf = (node: Node | null | undefined): Element | null =>
  node instanceof Element ? node : (node?.parentElement ?? null)

export const isUnderPointer = (shape: Range | Element, { clientX: x, clientY: y }: MouseEvent): boolean =>
  [...shape.getClientRects()].some((box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom)
