import { extensionOf } from "../targets/fileTypes.ts"
import { baseName } from "../text/baseName.ts"

// What tells a file's name from a product's or a property's, when no file of that name is there to settle it.

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/))

const EXTENSIONS = setOf(
  `ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi ipynb rb erb rake rs go java kt kts scala groovy gradle swift
  cc cpp cxx hpp cs csproj fs php ex exs heex erl hs ml clj dart lua zig nix sol tf sh bash zsh ps1 bat sql prisma proto
  graphql gql css scss sass less html htm md mdx mdc rst adoc txt json jsonc jsonl yaml yml toml ini cfg xml csv tsv plist
  png jpg jpeg gif webp svg ico pdf wgsl glsl ron gd tscn cmake mk`
)
/** As often a property as an extension, as in `console.log` and `point.c`. */
const DOUBTFUL_EXTENSIONS = setOf("c h m r mm pl conf lock log env properties mod sum example template db tex")

export const hasFileExtension = (path: string): boolean => {
  const extension = extensionOf(path).slice(1)
  return EXTENSIONS.has(extension) || (DOUBTFUL_EXTENSIONS.has(extension) && /\w\//.test(path))
}

const LIBRARIES = setOf(
  `node next nuxt vue react angular ember backbone express nest three d3 chart alpine solid svelte auth nextauth socket
  moment day highlight pdf video hls p5 pixi babylon anime tone transformers tensorflow discord ethers web3 fabric paper
  cytoscape mermaid marked reveal passport knex electron xterm fuse sql leaflet plotly prism popper swiper tesseract`
)

/** `Node.js`, `llama.cpp`, and each of `React/Next.js`. */
export const isProduct = (path: string): boolean =>
  /^(?:[A-Z][\w.]*\/)*[A-Z]\w*\.js$/.test(path) && LIBRARIES.has(baseName(path).slice(0, -".js".length).toLowerCase())

/** A name that is not in the project, and is more likely a library's or a property's than a file's. */
export const isOtherName = (name: string): boolean =>
  /^(?:this|self|res|resp|response|req|request|r|e|err|ctx|props|args|opts|options|result|row|z)\./.test(name) ||
  /^(?:llama|whisper)\.cpp$/.test(name) ||
  (name.endsWith(".js") && LIBRARIES.has(name.slice(0, -".js".length).toLowerCase()))

/** Files with no extension that a sentence names as they are. */
export const isConventionalName = (name: string): boolean =>
  /^(?:[A-Z][a-z]+file|justfile|LICEN[CS]E|CODEOWNERS|NOTICE)$/.test(name) && !/^(?:Pro|Lock|Log|Dot)file$/.test(name)
