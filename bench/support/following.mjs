// The follower, the comparison and the generator of edits, compiled, since Node 20 reads no TypeScript.
import { fileURLToPath } from "node:url"
import { build } from "esbuild"

const { outputFiles } = await build({
  stdin: {
    contents: `export * from "./src/domain/revisions/follower.ts"; export * from "./test/domain/revisions/edits.ts"
      export * from "./test/domain/revisions/codeEdits.ts"; export * from "./src/domain/revisions/changes.ts"`,
    resolveDir: fileURLToPath(new URL("../..", import.meta.url))
  },
  bundle: true,
  format: "esm",
  platform: "node",
  write: false
})

export const { changesBetween, follower, generatedRevision, generatedCodeRevision } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
)
