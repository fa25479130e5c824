import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { basename } from "node:path"
import { build } from "esbuild"

const PROGRAMS = { plannotator: "src/hosts/cli/main.ts", server: "src/hosts/server/main.ts" }

const lazyName = (path) => `${basename(path, ".ts")}.cjs`

/** A `*.lazy.ts` module becomes a file of its own, which is read only when it is imported. */
const lazyModules = {
  name: "lazy-modules",
  setup: (builder) =>
    builder.onResolve({ filter: /\.lazy\.ts$/ }, ({ path, kind }) =>
      kind === "dynamic-import" ? { path: `./${lazyName(path)}`, external: true } : undefined
    )
}

/** The HTTP server module drags in a client that takes 40 ms to load, and that only the fetch of a URL needs. */
const withoutUndici = {
  name: "without-undici",
  setup: (builder) =>
    builder.onResolve({ filter: /^undici$/ }, ({ importer }) =>
      importer.includes("node_modules") ? { path: "undici", external: true, sideEffects: false } : undefined
    )
}

/** `ws` brings TLS and zlib with it, and no WebSocket comes before the first page is on the screen. */
const wsOnFirstUse = {
  name: "ws-on-first-use",
  setup(builder) {
    builder.onResolve({ filter: /^ws$/ }, ({ kind, resolveDir }) =>
      kind === "import-statement" ? { path: "ws", namespace: "on-first-use", pluginData: resolveDir } : undefined
    )
    builder.onLoad({ filter: /./, namespace: "on-first-use" }, ({ pluginData: resolveDir }) => ({
      contents: 'export function WebSocketServer(options) { return new (require("ws").WebSocketServer)(options) }',
      resolveDir
    }))
  }
}

export const buildNode = async () => {
  const { version, engines } = JSON.parse(readFileSync("package.json", "utf8"))
  const launcher = readFileSync("scripts/launcher.cjs", "utf8").replaceAll(
    "OLDEST_NODE",
    engines.node.replace(">=", "")
  )
  const shared = {
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    minify: true,
    mainFields: ["module", "main"],
    supported: { "dynamic-import": false },
    plugins: [lazyModules, withoutUndici, wsOnFirstUse],
    logLevel: "warning",
    define: {
      BUILD_TIME: String(Date.now()),
      VERSION: JSON.stringify(version),
      "import.meta.url": "bundleUrl"
    }
  }
  const bundleUrl = 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;'
  const lazy = readdirSync("src", { recursive: true }).filter(
    (path) => path.endsWith(".lazy.ts") && !path.startsWith("page")
  )
  await Promise.all([
    build({ ...shared, entryPoints: ["src/hosts/cli/headStart.ts"], outfile: "dist/headStart.cjs" }),
    ...lazy.map((path) =>
      build({ ...shared, entryPoints: [`src/${path}`], outfile: `dist/${lazyName(path)}`, banner: { js: bundleUrl } })
    ),
    ...Object.entries(PROGRAMS).map(async ([name, entry]) => {
      const wrapper = {
        banner: { js: `(function (require, __dirname, __filename, SPARE_SERVER) {"use strict";${bundleUrl}` },
        footer: { js: "})" }
      }
      await build({ ...shared, ...wrapper, entryPoints: [entry], outfile: `dist/${name}.bundle.cjs` })
      writeFileSync(`dist/${name}.cjs`, `#!/usr/bin/env node\n${launcher}`, {
        mode: 0o755
      })
    })
  ])
}
