// Part of the linter: within a layer, no folder may lead back to itself through imports. Biome sees only cycles of files.
import { readdirSync, readFileSync } from "node:fs"
import { dirname, join, relative, sep } from "node:path"

/** Each of these holds folders, and perhaps loose files, that may import one another in one direction. */
const LAYERS = ["src/domain", "src/services", "src/hosts", "src/page", "src/page/kinds"]

/** For each folder of the layer, the folders that it imports, with one file that does so. */
const importsIn = (layer) => {
  const imports = new Map()
  const folderOf = (file) => relative(layer, file).split(sep)[0]
  for (const name of readdirSync(layer, { recursive: true }).filter((name) => /\.tsx?$/.test(name))) {
    const file = join(layer, name)
    const from = folderOf(file)
    for (const [, specifier] of readFileSync(file, "utf8").matchAll(/"(\.\.?\/[^"?]+\.tsx?)/g)) {
      const to = folderOf(join(dirname(file), specifier))
      if (to !== from && to !== "..") imports.set(from, (imports.get(from) ?? new Map()).set(to, file))
    }
  }
  return imports
}

const cycleIn = (imports) => {
  const clear = new Set()
  const walk = (folder, trail) => {
    const start = trail.findIndex((step) => step.folder === folder)
    if (start >= 0) return trail.slice(start)
    if (clear.has(folder)) return undefined
    for (const [next, file] of imports.get(folder) ?? []) {
      const cycle = walk(next, [...trail, { folder, file, next }])
      if (cycle) return cycle
    }
    clear.add(folder)
  }
  return [...imports.keys()].map((folder) => walk(folder, [])).find(Boolean)
}

for (const layer of LAYERS) {
  const cycle = cycleIn(importsIn(layer))
  if (!cycle) continue
  console.error(`Folders in ${layer} import each other:`)
  for (const { file, next } of cycle) console.error(`  ${file} imports from ${next}`)
  process.exitCode = 1
}
