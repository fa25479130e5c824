import { localPathOf } from "./serving.ts"

/** Where a link in a project's file leads, as a path from the root. As on a forge, `/` starts at that root. */
export const linkedPath = (from: string, reference: string): string => {
  const target = localPathOf(reference) ?? ""
  const names = target.startsWith("/") ? [] : from.split("/").slice(0, -1)
  for (const name of target.split("/")) {
    if (name === ".." && (names.at(-1) ?? name) !== name) names.pop()
    else if (name !== "." && name !== "") names.push(name)
  }
  return names.join("/")
}
