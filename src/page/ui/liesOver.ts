const overlap = (a: DOMRect, b: DOMRect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom

/** Whether something that floats covers any part of an element that the selector names. */
export const liesOver = (floating: Element, selector: string): boolean =>
  [...document.querySelectorAll(selector)].some((other) =>
    overlap(floating.getBoundingClientRect(), other.getBoundingClientRect())
  )
