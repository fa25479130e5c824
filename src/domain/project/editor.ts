/** A URL scheme, or a whole address with `{path}` in it. The schemes that would run in the page are left out. */
export const EDITOR = /^(?!(?:javascript|vbscript|data|blob)(?::|$))[a-z][a-z\d+.-]*(:.*\{path\}.*)?$/i

/** The address that opens a file in the person's editor. `{line}` stays in it, and cannot come from the path. */
export const editorUrlOf = (location: string, editor = "vscode"): string => {
  const path = location.replaceAll("\\", "/").replace(/^\/?/, "/").split("/").map(encodeURIComponent).join("/")
  const template = editor.includes(":") ? editor : `${editor}://file{path}:{line}`
  return template.replaceAll("{path}", () => path.replace(/^\/([a-z])%3A/i, "/$1:"))
}
