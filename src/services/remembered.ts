import * as Effect from "effect/Effect"

/**
 * Remembers what an effect gave for equal arguments. Content is named by its hash, so nothing goes stale.
 *
 * `capacity` counts the answers. Large answers come with `sizeOf`: then it is their total size, and they are all let go
 * when nobody has asked for `keptMillis`. The latest answer is kept whatever its size.
 */
export const remembered = <Key extends ReadonlyArray<string | number>, A, E>(
  capacity: number,
  lookup: (...key: Key) => Effect.Effect<A, E>,
  sizeOf?: (answer: A) => number,
  keptMillis = 10_000
) =>
  Effect.sync(() => {
    const entries = new Map<string, { answer: Effect.Effect<A, E>; size: number }>()
    let total = 0
    const drop = (name: string): void => {
      total -= entries.get(name)?.size ?? 0
      entries.delete(name)
    }
    const dropOldest = (most: number, spared?: string): void => {
      for (const [name, { size }] of entries) {
        if (total <= most) return
        if (size > 0 && name !== spared) drop(name)
      }
    }
    let idle: NodeJS.Timeout | undefined
    const putOffRelease = (): void => {
      if (sizeOf) idle = idle?.refresh() ?? setTimeout(dropOldest, keptMillis, 0).unref()
    }

    // In a fiber of its own, so that a caller who hangs up does not take the answer away from the others.
    const begin = Effect.fnUntraced(function* (name: string, key: Key) {
      const fiber = yield* Effect.forkDaemon(lookup(...key))
      const entry = { answer: Effect.flatten(fiber.await), size: 0 }
      entries.set(name, entry)
      fiber.addObserver((exit) => {
        if (entries.get(name) !== entry) return
        if (exit._tag === "Failure") return drop(name)
        // The fiber would keep the request that started it, with all its text.
        entry.answer = exit
        entry.size = Math.max(1, sizeOf?.(exit.value) ?? 1)
        total += entry.size
        dropOldest(capacity, name)
        putOffRelease()
      })
      return yield* entry.answer
    })

    return (...key: Key): Effect.Effect<A, E> =>
      Effect.suspend(() => {
        const name = JSON.stringify(key)
        const entry = entries.get(name)
        if (!entry) return begin(name, key)
        entries.delete(name)
        entries.set(name, entry)
        putOffRelease()
        return entry.answer
      })
  })
