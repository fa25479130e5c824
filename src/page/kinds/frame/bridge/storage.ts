const inMemory = (): Storage => {
  const items = new Map<string, string>()
  return {
    get length() {
      return items.size
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(String(key)) ?? null,
    setItem: (key, value) => void items.set(String(key), String(value)),
    removeItem: (key) => void items.delete(String(key)),
    clear: () => items.clear()
  }
}

/** In a sandbox, merely naming the storage throws, and a page that remembers its theme would stop at its first line. */
export const standInForStorage = (): void => {
  for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { value: inMemory(), configurable: true })
  Object.defineProperty(document, "cookie", { get: () => "", set: () => {}, configurable: true })
}
