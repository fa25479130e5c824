import type { LanguageFn } from "highlight.js"

/** CSV and TSV, for which highlight.js has no grammar: quoted fields, numeric fields and separators. */
const delimited: LanguageFn = () => ({
  contains: [
    { scope: "string", match: /"[^"\n]*"/ },
    { scope: "number", match: /(?<![^,;\t\n])-?\d+(?:\.\d+)?(?![^,;\t\n])/ },
    { scope: "comment", match: /[,;]/ }
  ]
})

export default delimited
