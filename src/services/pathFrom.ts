import { isAbsolute, relative, sep } from "node:path"

/** The path of a file from a folder, with `/`. Nothing if it lies outside. */
export const pathFrom = (folder: string, file: string): string | undefined => {
  const path = relative(folder, file).replaceAll(sep, "/")
  return isAbsolute(path) || /^\.\.(\/|$)/.test(path) ? undefined : path
}
