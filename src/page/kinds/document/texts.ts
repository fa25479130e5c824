import { call } from "../../state/call.ts"
import { boot } from "../../state/review.ts"

/** The texts that the page has, by their hashes. */
export const texts = new Map(Object.entries(boot.texts))

export const textWith = async (hash: string): Promise<string> => {
  const text = texts.get(hash) ?? (await call("text", { hash }))
  texts.set(hash, text)
  return text
}
