// Where several patches change one file, each patch is listed as a folder of its own.

export const seriesFolder = (index: number, count: number, commit: string | undefined): string =>
  `patch ${String(index + 1).padStart(String(count).length, "0")}${commit ? ` (${commit})` : ""}`

export const seriesFolderOf = (path: string): string | undefined => /^patch \d+( \(\w+\))?(?=\/)/.exec(path)?.[0]
