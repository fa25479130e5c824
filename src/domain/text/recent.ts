/** Stores a value as the newest of a cache, and drops the oldest once there are more than `most`. */
export const keepRecent = <Key, Value>(cache: Map<Key, Value>, most: number, key: Key, value: Value): Value => {
  cache.delete(key)
  cache.set(key, value)
  const [oldest = key] = cache.keys()
  if (cache.size > most) cache.delete(oldest)
  return value
}
