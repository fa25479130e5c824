const PRELUDE =
  /^(?:\s|\xEF\xBB\xBF|<!--[\s\S]*?-->|<[!?](?!--)[^>]*>|<(?:html|head)(?=[\s>])(?:"[^"]*"|'[^']*'|[^>"'])*>)*/i

/** The place ahead of all of a page's own scripts, but after its doctype, which only counts when it comes first. */
export const headStartOf = (html: string): number => PRELUDE.exec(html.slice(0, 64 * 1024))?.[0].length ?? 0

export const withFirstInHead = (html: string, markup: string): string => {
  const at = headStartOf(html)
  return html.slice(0, at) + markup + html.slice(at)
}
