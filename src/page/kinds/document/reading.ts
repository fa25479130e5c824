import { carried } from "../../../domain/revisions/carried.ts"
import { keepSteady, type Landmark } from "../../rendering/scrollAnchoring.ts"
import { boxAt, readingPlace, returnTo } from "../../rendering/scrolling.ts"
import type { Surface } from "../../rendering/surface.ts"
import { currentDocument, type Shown } from "../../state/documents.ts"
import { lastRead, noteRead, type ReadingPlace } from "../../state/places.ts"
import { readingAt } from "../../state/stage.ts"

const placeIn = ({ path, hash, replaces }: Shown): ReadingPlace | undefined => {
  const { place, hash: before } = lastRead(path) ?? {}
  const isCarried = place && replaces && hash !== before && replaces.hash === before
  return isCarried ? { ...place, offset: carried(replaces.carriage, place.offset) } : place
}

/** Opens a text where it was left, and keeps the reader's line from then on. Gives a function that stops it. */
export const followReading = (article: HTMLElement, surface: Surface, shown: Shown): (() => void) => {
  const lifetime = new AbortController()
  const { signal } = lifetime

  const note = (place: ReadingPlace | undefined): Landmark | undefined => {
    noteRead(shown.path, { hash: shown.hash, place })
    readingAt.value = place?.offset ?? 0
    return place && (() => boxAt(surface, place.offset)?.top)
  }
  const find = (): Landmark | undefined => note(readingPlace(article, surface))
  const resume = (): Landmark | undefined => {
    const place = placeIn(shown)
    if (place) returnTo(surface, place)
    else scrollTo(0, 0)
    return note(place)
  }

  keepSteady(article, { find, first: resume(), signal })
  addEventListener("popstate", () => currentDocument.peek()?.path === shown.path && resume(), { signal })
  return () => {
    find()
    lifetime.abort()
  }
}
