// An id with a run of digits or a colon is most likely a framework's, and differs on the next load.
const STABLE_ID = /^[a-z](?!.*\d{3})[\w-]*$/i
const PLAIN_CLASS = /^[a-z][\w-]*$/i
const PASSING_STATE = /^(is-|has-)|^(active|open|selected|hover|focus|focused|visible|show|hidden)$/

const namesOnly = (selector: string, element: Element): boolean => {
  const found = document.querySelectorAll(selector)
  return found.length === 1 && found[0] === element
}

const stepTo = (element: Element): string => {
  const tag = CSS.escape(element.localName)
  const id = element.getAttribute("id") ?? ""
  const testId = element.getAttribute("data-testid")
  const names = [STABLE_ID.test(id) && `#${id}`, testId && `[data-testid="${CSS.escape(testId)}"]`]
  const unique = names.find((name) => name && namesOnly(name, element))
  if (unique) return tag + unique
  const classes = [...element.classList].filter((name) => PLAIN_CLASS.test(name) && !PASSING_STATE.test(name))
  const step = [tag, ...classes.slice(0, 2)].join(".")
  const siblings = [...(element.parentElement?.children ?? [])].filter(
    ({ localName }) => localName === element.localName
  )
  return siblings.some((other) => other !== element && other.matches(step))
    ? `${step}:nth-of-type(${siblings.indexOf(element) + 1})`
    : step
}

/** A short selector that matches this element and no other. */
export const selectorOf = (element: Element): string => {
  let selector = stepTo(element)
  for (let above = element.parentElement; above && !namesOnly(selector, element); above = above.parentElement)
    selector = `${stepTo(above)} > ${selector}`
  return selector
}

export const elementsAt = (selector: string): ReadonlyArray<Element> => {
  try {
    return [...document.querySelectorAll(selector)]
  } catch {
    return []
  }
}

export const elementAt = (selector: string): Element | undefined => elementsAt(selector)[0]
