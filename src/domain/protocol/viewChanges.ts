import type { Written } from "../review/threads.ts"

/** How to put some changed threads, or replies, among those that a page already has. */
interface Merge {
  /** The index of each in the whole list. */
  readonly at: ReadonlyArray<number>
  readonly removed: ReadonlyArray<string>
}

interface Listing {
  readonly sequence: number
  readonly threads: ReadonlyArray<Written>
  readonly replies: ReadonlyArray<Written>
}

/** A view. With `merge`, it lists only the threads and replies that have changed since one that the page has. */
export type Update<View extends Listing> = View & { readonly merge?: Record<"threads" | "replies", Merge> }

/** The changed ones among all that were ever written. */
export const changedAmong = <A extends Written>(all: ReadonlyArray<A>, isChanged: (one: A) => boolean) => {
  const changed: Array<A> = []
  const merge = { at: [] as Array<number>, removed: [] as Array<string> }
  let index = 0
  for (const one of all) {
    if (one.status === "removed") {
      if (isChanged(one)) merge.removed.push(one.key)
      continue
    }
    if (isChanged(one)) {
      changed.push(one)
      merge.at.push(index)
    }
    index++
  }
  return { changed, merge }
}

const merged = (held: ReadonlyArray<Written>, changed: ReadonlyArray<Written>, { at, removed }: Merge) => {
  const replaced = new Set([...removed, ...changed.map(({ key }) => key)])
  if (replaced.size === 0) return held
  const all = held.filter(({ key }) => !replaced.has(key))
  for (const [nth, one] of changed.entries()) all.splice(at[nth] ?? all.length, 0, one)
  return all
}

/**
 * Answers and pushes can overtake each other, so an older one is ignored. A page that has got further than the view
 * from which the changes were counted has some of them already, and takes those again.
 */
export const updated = <View extends Listing>(held: View, update: Update<View>): View => {
  if (update.sequence <= held.sequence) return held
  if (!update.merge) return update
  const threads = merged(held.threads, update.threads, update.merge.threads)
  return { ...update, merge: undefined, threads, replies: merged(held.replies, update.replies, update.merge.replies) }
}
