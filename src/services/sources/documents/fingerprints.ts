import * as Effect from "effect/Effect"
import type { Fingerprint } from "../../../domain/review/inventory.ts"
import { MEGABYTE } from "../../../domain/targets/fileTypes.ts"
import type { Directory, Facts } from "../../Directory.ts"
import { sha256 } from "../../files.ts"

const MOST_HASHED_BYTES = 50 * MEGABYTE
const SLICE_MILLIS = 8

/** File times advance in ticks, which last two seconds on some disks. A second write within one leaves them alone. */
const isSettled = ({ changedAt }: Facts): boolean => Date.now() - changedAt > (changedAt % 1000 === 0 ? 2000 : 50)

/** Does blocking work for many items, and lets the server answer in between. */
export const inSlices = <A, B>(items: Iterable<A>, work: (item: A) => B): Effect.Effect<Array<B>> =>
  Effect.promise(async () => {
    const results: Array<B> = []
    let deadline = performance.now() + SLICE_MILLIS
    for (const item of items) {
      results.push(work(item))
      if (performance.now() < deadline) continue
      await new Promise(setImmediate)
      deadline = performance.now() + SLICE_MILLIS
    }
    return results
  })

export const isSame = (before: Fingerprint, now: Fingerprint): boolean =>
  (before.hash !== undefined && before.hash === now.hash) || (before.stamp !== undefined && before.stamp === now.stamp)

/** Tells what a regular file holds, without keeping it. It is read only if its stamp is not the `known` one. */
export const fingerprintOf = (
  directory: Directory["Type"],
  path: string,
  known?: Fingerprint,
  mostBytes = MOST_HASHED_BYTES
): Fingerprint | undefined => {
  const facts = directory.facts(path)
  if (!facts?.isFile) return undefined
  if (facts.stamp === known?.stamp) return known
  const stamp = isSettled(facts) ? facts.stamp : undefined
  const bytes = facts.size <= Math.min(mostBytes, MOST_HASHED_BYTES) ? directory.bytes(path) : undefined
  return bytes ? { stamp, hash: sha256(bytes) } : { stamp: facts.stamp }
}
