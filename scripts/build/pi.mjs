import { writeFileSync } from "node:fs"
import { build } from "esbuild"

const FOLDER = "dist/pi"

export const PLUGIN_BUNDLE = {
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node22",
  mainFields: ["module", "main"],
  minify: true,
  // A CommonJS library in the bundle requires Node's own modules.
  banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
  logLevel: "warning"
}

/** Pi compiles a file that imports Pi's own modules, which takes seconds for a whole bundle. So that file stays small. */
const apart = {
  name: "apart",
  setup: (builder) =>
    builder.onResolve({ filter: /^\.\/extension\.ts$/ }, () => ({ path: "./extension.mjs", external: true }))
}

/** A package that Pi loads by its path. Pi lists it under the entry's file name. */
export const buildPiExtension = async () => {
  await Promise.all([
    build({ ...PLUGIN_BUNDLE, entryPoints: ["src/hosts/pi/extension.ts"], outfile: `${FOLDER}/extension.mjs` }),
    build({
      ...PLUGIN_BUNDLE,
      entryPoints: ["src/hosts/pi/index.ts"],
      outfile: `${FOLDER}/plannotator.js`,
      packages: "external",
      banner: {},
      plugins: [apart]
    })
  ])
  const manifest = { name: "plannotator-pi", private: true, type: "module", pi: { extensions: ["./plannotator.js"] } }
  writeFileSync(`${FOLDER}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`)
}
