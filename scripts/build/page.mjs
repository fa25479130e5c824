import { readFileSync, writeFileSync } from "node:fs"
import { basename, resolve } from "node:path"
import { build } from "esbuild"
import { unbundled } from "./unbundled.mjs"

const SHARED = { bundle: true, target: ["chrome123", "firefox140", "safari17.5"], minify: true, logLevel: "warning" }

const address = (file) => `app/${basename(file)}`

/**
 * esbuild gives each set of importers a chunk of its own, which would split the first load into a score of requests.
 * With every lazy part importing the entry, all that the entry needs has the same importers.
 */
const sharingOneChunk = (entry) => ({
  name: "sharing-one-chunk",
  setup(builder) {
    const lazy = new Set()
    builder.onResolve({ filter: /^\..*\.tsx?$/ }, ({ path, kind, resolveDir }) => {
      if (kind === "dynamic-import") lazy.add(resolve(resolveDir, path))
    })
    builder.onLoad({ filter: /\.tsx?$/ }, ({ path }) =>
      lazy.has(path)
        ? { contents: `${readFileSync(path, "utf8")}\nimport ${JSON.stringify(resolve(entry))}`, loader: "default" }
        : undefined
    )
  }
})

const linked = (css) => `<link rel="stylesheet" href="${address(css)}">`

/** The first paint then waits for no second request. */
const inlined = (css) => `<style>${readFileSync(css, "utf8")}</style>`

/** Each page is a build of its own, so that none loads another's code. */
const buildApp = async (name, entry, styleTag) => {
  const { metafile } = await build({
    ...SHARED,
    entryPoints: [entry],
    outdir: "dist/page",
    entryNames: "[name]-[hash]",
    splitting: true,
    format: "esm",
    metafile: true,
    plugins: [unbundled, sharingOneChunk(entry)],
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" }
  })
  const [script, { cssBundle, imports }] = Object.entries(metafile.outputs).find(
    ([, { entryPoint }]) => entryPoint === entry
  )
  // They come first, so that the browser fetches and compiles them all while it reads the rest of the page.
  const scripts = [
    ...imports
      .filter(({ kind }) => kind === "import-statement")
      .map(({ path }) => `<link rel="modulepreload" href="${address(path)}">`),
    `<script type="module" src="${address(script)}"></script>`
  ]
  const html = readFileSync("src/page/index.html", "utf8")
    .replace("<!-- styles -->", () => styleTag(cssBundle))
    .replace("<!-- scripts -->", scripts.join(""))
  writeFileSync(`dist/page/${name}`, html)
}

export const buildPage = async () => {
  // What runs inside a framed page is a classic script, so that it runs before the page's own.
  await build({
    ...SHARED,
    entryPoints: ["src/page/kinds/frame/bridge/main.ts"],
    outfile: "dist/page/bridge.js",
    format: "iife"
  })
  await buildApp("index.html", "src/page/kinds/document/main.tsx", inlined)
  await buildApp("diff.html", "src/page/kinds/diff/main.ts", inlined)
  await buildApp("home.html", "src/page/home/main.tsx", linked)
}
