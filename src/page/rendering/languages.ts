import type { LanguageFn } from "highlight.js"
import { baseName } from "../../domain/text/baseName.ts"

export interface Grammar {
  readonly name: string
  readonly load: () => Promise<{ readonly default: LanguageFn }>
}

// Each import is spelled out so that the bundler gives it a file of its own. The first name is the grammar's.
const LOADERS: Record<string, Grammar["load"]> = {
  "accesslog log": () => import("highlight.js/lib/languages/accesslog"),
  "asciidoc adoc": () => import("highlight.js/lib/languages/asciidoc"),
  "bash sh zsh": () => import("highlight.js/lib/languages/bash"),
  "c h": () => import("highlight.js/lib/languages/c"),
  "cpp c++ cc hpp": () => import("highlight.js/lib/languages/cpp"),
  "csharp cs c#": () => import("highlight.js/lib/languages/csharp"),
  css: () => import("highlight.js/lib/languages/css"),
  "csv tsv": () => import("./delimited.ts"),
  dart: () => import("highlight.js/lib/languages/dart"),
  "diff patch": () => import("highlight.js/lib/languages/diff"),
  "dockerfile docker": () => import("highlight.js/lib/languages/dockerfile"),
  "elixir ex": () => import("highlight.js/lib/languages/elixir"),
  "go golang": () => import("highlight.js/lib/languages/go"),
  "graphql gql": () => import("highlight.js/lib/languages/graphql"),
  "haskell hs": () => import("highlight.js/lib/languages/haskell"),
  "ini toml cfg conf env dotenv": () => import("highlight.js/lib/languages/ini"),
  java: () => import("highlight.js/lib/languages/java"),
  "javascript js jsx mjs cjs": () => import("highlight.js/lib/languages/javascript"),
  "json jsonc json5 jsonl": () => import("highlight.js/lib/languages/json"),
  "kotlin kt": () => import("highlight.js/lib/languages/kotlin"),
  lua: () => import("highlight.js/lib/languages/lua"),
  "makefile make": () => import("highlight.js/lib/languages/makefile"),
  "markdown md": () => import("highlight.js/lib/languages/markdown"),
  nix: () => import("highlight.js/lib/languages/nix"),
  "objectivec objc": () => import("highlight.js/lib/languages/objectivec"),
  perl: () => import("highlight.js/lib/languages/perl"),
  php: () => import("highlight.js/lib/languages/php"),
  "powershell ps1 pwsh": () => import("highlight.js/lib/languages/powershell"),
  properties: () => import("highlight.js/lib/languages/properties"),
  "protobuf proto": () => import("highlight.js/lib/languages/protobuf"),
  "python py": () => import("highlight.js/lib/languages/python"),
  r: () => import("highlight.js/lib/languages/r"),
  "ruby rb": () => import("highlight.js/lib/languages/ruby"),
  "rust rs": () => import("highlight.js/lib/languages/rust"),
  scala: () => import("highlight.js/lib/languages/scala"),
  scss: () => import("highlight.js/lib/languages/scss"),
  "shell console": () => import("highlight.js/lib/languages/shell"),
  sql: () => import("highlight.js/lib/languages/sql"),
  swift: () => import("highlight.js/lib/languages/swift"),
  "typescript ts tsx mts": () => import("highlight.js/lib/languages/typescript"),
  "xml html svg vue": () => import("highlight.js/lib/languages/xml"),
  "yaml yml": () => import("highlight.js/lib/languages/yaml")
}

const GRAMMARS = new Map(
  Object.entries(LOADERS).flatMap(([key, load]) => {
    const names = key.split(" ")
    return names.map((alias): [string, Grammar] => [alias, { name: names[0] ?? key, load }])
  })
)

/** Some grammars take far more than linear time within a line. */
export const LONGEST_COLOURED_LINE = 1000

export type DiagramEngine = "mermaid" | "graphviz"

export const diagramEngineFor = (language: string): DiagramEngine | undefined =>
  /^(mermaid|mmd)$/.test(language) ? "mermaid" : /^(dot|gv|graphviz)$/.test(language) ? "graphviz" : undefined

export const grammarFor = (language: string): Grammar | undefined => GRAMMARS.get(language)

/** A file's extension, or its whole name if it has none, as with `Makefile`. */
export const languageOf = (path: string): string =>
  baseName(path)
    .toLowerCase()
    .replace(/\.env\.example$/, ".env")
    .split(".")
    .at(-1) ?? ""
