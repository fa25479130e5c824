/** Listens ahead of other handlers. Gives a function that stops it, as an effect's cleanup needs. */
export const listen = <E extends Event>(
  target: EventTarget | null,
  types: ReadonlyArray<string>,
  listener: (event: E) => unknown
): (() => void) => {
  const lifetime = new AbortController()
  for (const type of types)
    target?.addEventListener(type, listener as EventListener, { capture: true, signal: lifetime.signal })
  return () => lifetime.abort()
}
