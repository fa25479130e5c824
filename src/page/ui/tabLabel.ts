/** The same project has the same colour in every tab and row. */
export const hueOf = (project: string): number =>
  ([...project].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 3571, 7) % 12) * 30

export const initialOf = (project: string): string => /[\p{L}\p{N}]/u.exec(project)?.[0].toUpperCase() ?? "·"

const LINES =
  "<rect width='32' height='32' rx='8' fill='#4f46e5'/><path d='M8 10h16M8 16h16M8 22h9' stroke='white' stroke-width='3' stroke-linecap='round'/>"

const DOT = "<circle cx='24' cy='8' r='7' fill='#fbbf24' stroke='#1f2229' stroke-width='2'/>"

const tile = (project: string): string =>
  `<rect width='32' height='32' rx='8' fill='hsl(${hueOf(project)},55%,36%)'/><text x='15' y='25' fill='white' font-family='sans-serif' font-size='22' font-weight='700' text-anchor='middle'>${initialOf(project)}</text>`

interface Label {
  readonly title: string
  readonly project?: string | undefined
  readonly isPersonsTurn: boolean
}

/** Among many tabs only the icon is left, so it carries the project and the turn too. */
export const labelTab = ({ title, project, isPersonsTurn }: Label): void => {
  const shapes = (project ? tile(project) : LINES) + (isPersonsTurn ? DOT : "")
  const href = `data:image/svg+xml,${encodeURIComponent(`<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'>${shapes}</svg>`)}`
  const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]")
  if (icon && icon.href !== href) icon.href = href
  document.title = `${isPersonsTurn ? "● " : ""}${title} · Plannotator`
}
