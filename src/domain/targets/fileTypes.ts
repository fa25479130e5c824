import { baseName } from "../text/baseName.ts"

export const FORMATS = ["markdown", "html", "source", "diagram", "picture"] as const
export type Format = (typeof FORMATS)[number]

const EXTENSIONS: Record<Format, ReadonlyArray<string>> = {
  markdown: [".md", ".markdown", ".mdx"],
  html: [".html", ".htm"],
  source:
    ".txt .yaml .yml .json .jsonc .json5 .toml .ini .cfg .conf .properties .csv .tsv .log .xml .adoc .env.example".split(
      " "
    ),
  diagram: [".mmd", ".mermaid", ".dot", ".gv"],
  picture: [".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"]
}

export const MEGABYTE = 1024 * 1024

const MEGABYTES: Record<Format, number> = { markdown: 2, html: 20, source: 2, diagram: 2, picture: 50 }

export const maxMegabytes = (format: Format): number => MEGABYTES[format]

export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(
  "node_modules .git .jj dist build .next __pycache__ .obsidian .trash .venv target vendor coverage".split(" ")
)

/** With its dot and in lower case; empty if there is none. */
export const extensionOf = (path: string): string => /(?<=.)\.[^.]+$/.exec(baseName(path))?.[0].toLowerCase() ?? ""

export const supportedExtensions = (markdownExtensions: ReadonlyArray<string>): ReadonlyArray<string> => [
  ...new Set([...EXTENSIONS.markdown, ...markdownExtensions, ...Object.values(EXTENSIONS).flat()])
]

export const formatOf = (path: string, markdownExtensions: ReadonlyArray<string>): Format | undefined => {
  const name = path.toLowerCase()
  const matches = (extension: string): boolean => name.endsWith(extension)
  // Plain text is the one known type that the config may claim for Markdown.
  if (matches(".txt") && markdownExtensions.some(matches)) return "markdown"
  return (
    FORMATS.find((format) => EXTENSIONS[format].some(matches)) ??
    (markdownExtensions.some(matches) ? "markdown" : undefined)
  )
}

/** Whether folder mode shows a file of this name. */
export const isListed = (name: string, markdownExtensions: ReadonlyArray<string>): boolean =>
  (formatOf(name, markdownExtensions) ?? "picture") !== "picture" && (!name.startsWith(".") || name === ".env.example")

/** Orders a folder's files by how well each would introduce it. */
export const frontPagesFirst = (files: ReadonlyArray<string>): ReadonlyArray<string> => [
  ...files.filter((file) => /^(readme|index)\./i.test(file)),
  ...files.filter((file) => /\.md$/i.test(file)),
  ...files
]

export const holdsSecrets = (path: string): boolean => /^\.env(?!\.example$)(\.|$)/i.test(baseName(path))
