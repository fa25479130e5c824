import type { Spot } from "../../../../domain/protocol/frameProtocol.ts"
import { namesOneElement, withoutPlaces } from "../../../../domain/review/selectors.ts"
import { elementAt, elementsAt } from "./selector.ts"
import { rangesOf, wordsOf } from "./text.ts"

// A selector says where an element stood, and another may stand there now. Only its words tell which is meant.

const LEAST_WORDS_TO_EDIT = 8
const LEAST_SHARE = 0.7

// Styles change white space and letter case, and a hidden element's text is read without them.
const plain = (text: string): string => text.replace(/\s/g, "").toLowerCase()

const shows = (element: Element, text: string): boolean => plain(wordsOf(element)) === plain(text)

const fits = ({ text, occurrence }: Spot, element: Element): boolean =>
  occurrence ? rangesOf(text, element).length >= occurrence : shows(element, text)

const kindOf = ({ selector }: Spot): ReadonlyArray<Element> => elementsAt(withoutPlaces(selector))

const upFrom = (element: Element | null): ReadonlyArray<Element> =>
  element ? [element, ...upFrom(element.parentElement)] : []

/** Adds the words of the largest part of the page that holds this element and none that looks the same. */
export const withSetting = (spot: Spot, element: Element): Spot => {
  const twins = spot.span ? [] : kindOf(spot).filter((other) => other !== element && fits(spot, other))
  const row = twins.length > 0 && upFrom(element).findLast((above) => !twins.some((twin) => above.contains(twin)))
  return row ? { ...spot, within: wordsOf(row) || undefined } : spot
}

/** A section keeps its thread through an edit. A label is too short for that: one other word makes another button. */
const isEditOf = (text: string, element: Element): boolean => {
  const [was, now] = [new Set(text.split(" ")), new Set(wordsOf(element).split(" "))]
  const kept = [...was].filter((word) => now.has(word)).length
  return was.size >= LEAST_WORDS_TO_EDIT && kept >= LEAST_SHARE * Math.max(was.size, now.size)
}

/** Nothing if it has gone, or if several could be meant. */
export const elementMeant = (spot: Spot): Element | undefined => {
  const { selector, text, occurrence, within } = spot
  const there = elementAt(selector)
  if (namesOneElement(selector)) return there
  const isIt = (element: Element): boolean =>
    fits(spot, element) && (within === undefined || upFrom(element).some((above) => shows(above, within)))
  if (there && isIt(there)) return there
  const [found, rival] = kindOf(spot).filter(isIt)
  if (found) return rival ? undefined : found
  const isOneOfAKind = there && !occurrence && withoutPlaces(selector) === selector && kindOf(spot).length === 1
  return isOneOfAKind && isEditOf(text, there) ? there : undefined
}
