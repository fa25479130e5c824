import { writeFileSync } from "node:fs"
import { build } from "esbuild"
import { PLUGIN_BUNDLE } from "./pi.mjs"

const FOLDER = "dist/opencode"

/** One folder for both versions. Effect is inlined, since OpenCode 2 would resolve it to its own. */
export const buildOpenCodePlugin = async () => {
  await build({
    ...PLUGIN_BUNDLE,
    entryPoints: ["src/hosts/opencode/index.ts", "src/hosts/opencode/tui.ts"],
    outdir: FOLDER,
    target: "es2022"
  })
  const exports = { ".": "./index.js", "./server": "./index.js", "./tui": "./tui.js" }
  const manifest = { name: "plannotator-opencode", private: true, type: "module", exports }
  writeFileSync(`${FOLDER}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`)
}
