// What can be told from the selectors that the frame writes.

/** Whether it goes by a name that the page gave. A number in a name is often a place in a list. */
export const namesOneElement = (selector: string): boolean =>
  /^[\w-]+(#[a-z_-]+|\[data-testid="[a-z_-]+"\])$/i.test(selector)

/** Matches the element's lookalikes too: the same in every other row of a list. */
export const withoutPlaces = (selector: string): string =>
  selector.replace(/:nth-of-type\(\d+\)|#[\w-]*\d[\w-]*|\[data-testid="[^"]*\d[^"]*"\]/g, "")
