import { useEffect, useLayoutEffect, useRef } from "preact/hooks"
import { filesUnder, nearPaths } from "../../../../domain/references/project.ts"
import type { Reference } from "../../../../domain/references/resolve.ts"
import { isPastEnd } from "../../../../domain/references/tally.ts"
import { plural } from "../../../../domain/text/text.ts"
import { headerHeight } from "../../../rendering/scrolling.ts"
import { openCode } from "../../../state/code.ts"
import { carded, closeCard, holdCard, hover, onlyFileOf } from "./card.ts"
import type { Checked } from "./marking.ts"
import type { Marked } from "./marks.ts"
import { Preview } from "./Preview.tsx"

const MOST_OFFERED = 50
const GAP = 6
const LEAST_HEIGHT = 120

interface Offer {
  readonly heading: string
  readonly note?: string
  readonly files: ReadonlyArray<string>
  readonly lines?: Reference["lines"]
}

/** What to say and offer, unless the reference is simply one file. */
const offerFor = (reference: Reference, { project, references, counts }: Checked): Offer | undefined => {
  const { matches, sought, lines } = reference
  const filesIn = (paths: ReadonlyArray<string>) =>
    paths.flatMap((path) => (path.endsWith("/") ? filesUnder(project, path) : path))
  if (matches.length === 0) {
    const files = filesIn(nearPaths(project, sought))
    const note = `It may be new, or ignored by version control.${files.length > 0 ? " Near names:" : ""}`
    return { heading: `${sought} was not found`, note, files, lines }
  }
  if (isPastEnd(reference, counts)) {
    const note = matches
      .map((path) => `${path} has ${plural(counts.get(path) ?? 0, "line")}.`)
      .slice(0, 3)
      .join(" ")
    return { heading: `Line ${lines?.first} was not found`, note, files: matches }
  }
  if (onlyFileOf(reference)) return undefined
  // A file that the text names in full elsewhere is the likeliest.
  const named = new Set(references.map(onlyFileOf))
  const files = filesIn(matches).toSorted((one, other) => Number(named.has(other)) - Number(named.has(one)))
  const verb = matches[0]?.endsWith("/") ? "in" : "match"
  return {
    heading: `${plural(files.length, "file")} ${verb} ${matches.length === 1 ? matches[0] : sought}`,
    files,
    lines
  }
}

/** Above the mark, so that the reader can read on. Only at the top of the window does it go below. */
const place = (card: HTMLElement, mark: HTMLElement): void => {
  const { top, bottom, left } = mark.getBoundingClientRect()
  const [above, below] = [top - headerHeight(), innerHeight - bottom]
  const isAbove = above >= Math.min(LEAST_HEIGHT, below)
  Object.assign(card.style, {
    top: isAbove ? "auto" : `${bottom + GAP}px`,
    bottom: isAbove ? `${innerHeight - top + GAP}px` : "auto",
    maxHeight: `${Math.min(320, (isAbove ? above : below) - 2 * GAP)}px`,
    left: `${Math.max(8, Math.min(left, innerWidth - card.offsetWidth - 8))}px`
  })
}

type Props = Marked & { readonly isPinned: boolean; readonly checked: Checked }

export const ReferenceCard = ({ mark, reference, isPinned, checked }: Props) => {
  const card = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const element = card.current as HTMLElement
    const lifetime = new AbortController()
    const options = { capture: true, signal: lifetime.signal }
    const sizes = new ResizeObserver(() => place(element, mark))
    sizes.observe(element)
    addEventListener("scroll", () => place(element, mark), options)
    addEventListener("pointerdown", ({ target }) => element.contains(target as Node) || closeCard(), options)
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape" && (isPinned || event.key === "Tab")) return
      if (isPinned) {
        event.preventDefault()
        ;(mark.tabIndex < 0 ? checked.canvas.article : mark).focus({ preventScroll: true })
      }
      closeCard()
    }
    addEventListener("keydown", onKey, options)
    return () => {
      sizes.disconnect()
      lifetime.abort()
    }
  }, [mark, isPinned])
  useEffect(() => {
    if (isPinned) (card.current?.querySelector("button") ?? card.current)?.focus({ preventScroll: true })
  }, [mark, isPinned])

  const offer = offerFor(reference, checked)
  const [file = ""] = reference.matches
  const choose = (path: string): void => {
    closeCard()
    openCode(path, offer?.lines)
  }
  return (
    <div
      ref={card}
      class="reference-card"
      {...(offer ? { role: "dialog", "aria-label": offer.heading } : { role: "tooltip" })}
      tabIndex={-1}
      onPointerEnter={holdCard}
      onPointerLeave={() => hover(undefined)}
      onFocusOut={({ relatedTarget }) =>
        relatedTarget && !card.current?.contains(relatedTarget as Node) && carded.peek()?.mark === mark && closeCard()
      }
    >
      <strong>{offer?.heading ?? file}</strong>
      {offer?.note && <p>{offer.note}</p>}
      {offer?.files.slice(0, MOST_OFFERED).map((path) => (
        <button key={path} type="button" class="plain" onClick={() => choose(path)}>
          {path}
        </button>
      ))}
      {offer && offer.files.length > MOST_OFFERED && <p>and {offer.files.length - MOST_OFFERED} more</p>}
      {!offer && <Preview key={`${file} ${reference.start}`} path={file} lines={reference.lines} />}
    </div>
  )
}
