import { useSignal } from "@preact/signals"
import { useLayoutEffect, useMemo, useRef } from "preact/hooks"
import { type CodeFile, lineCountOf } from "../../../domain/project/files.ts"
import { LOOKS } from "../../../domain/protocol/frameProtocol.ts"
import { lineStarts, type Span } from "../../../domain/text/lines.ts"
import { plural } from "../../../domain/text/text.ts"
import { diagramEngineFor, languageOf } from "../../rendering/languages.ts"
import { scrollToRange } from "../../rendering/scrolling.ts"
import { mountSource } from "../../rendering/source.ts"
import { isUnderPointer } from "../../rendering/textNodes.ts"
import type { Lines } from "../../state/code.ts"
import { activeKey, focusKey, type Note, notes, noteWith } from "../../state/notes.ts"
import { codeStage } from "../../state/stage.ts"
import { Card } from "../../threads/Card.tsx"
import { activateNext, lookOf } from "../../threads/looks.ts"
import { anchorsIn, watchSelection } from "../../threads/selection.ts"

type Surface = ReturnType<typeof mountSource>

/** The file may have changed since this text was read, so only a range in this very text will do. */
const spanIn = ({ hash }: CodeFile, { anchor, place }: Note): Span | undefined =>
  anchor?.type === "text" && anchor.hash === hash ? anchor : place?.hash === hash ? place : undefined

const isOn = (file: CodeFile, note: Note): boolean => {
  const { anchor } = noteWith(note.replyTo) ?? note
  return anchor?.type === "text" && anchor.inProject === true && anchor.path === file.anchorPath
}

const markLines = (article: HTMLElement, lines: Lines | undefined): void => {
  for (const line of article.querySelectorAll<HTMLElement>(".line")) {
    const number = Number(line.dataset.n)
    line.classList.toggle("named", lines !== undefined && lines.first <= number && number <= lines.last)
  }
}

const paint = (marks: ReadonlyArray<{ readonly note: Note; readonly range: Range }>, active: string | undefined) => {
  const names = [...LOOKS, "active"]
  for (const name of names) {
    const own = marks.filter(({ note }) => (name === "active" ? note.key === active : lookOf(note) === name))
    CSS.highlights.set(`code-${name}`, new Highlight(...own.map(({ range }) => range)))
  }
  return () => {
    for (const name of names) CSS.highlights.delete(`code-${name}`)
  }
}

const selectLineInView = (pane: HTMLElement): void => {
  const { top, bottom } = pane.getBoundingClientRect()
  const isInView = (line: Element): boolean => {
    const box = line.getBoundingClientRect()
    return box.top >= top && box.top < bottom && line.textContent?.trim() !== ""
  }
  const line = [...pane.querySelectorAll(".named"), ...pane.querySelectorAll(".line")].find(isInView)
  if (line) getSelection()?.selectAllChildren(line)
}

interface Props {
  readonly file: CodeFile
  readonly lines: Lines | undefined
  /** Changes each time that the file is called for, and is 0 after a reload. */
  readonly opening: number
  /** A comment has been placed in another text of the file, so its card's lines are not the ones shown. */
  readonly onStale: () => void
}

/** A file's lines, with the comments on it below them. */
export const CodeText = ({ file, lines, opening, onStale }: Props) => {
  const paneRef = useRef<HTMLDivElement>(null)
  const articleRef = useRef<HTMLElement>(null)
  const cardsRef = useRef<HTMLDivElement>(null)
  // A new wrapper each time that the surface's DOM changes.
  const mounted = useSignal<{ readonly surface: Surface } | undefined>(undefined)
  const surface = mounted.value?.surface
  const lineCount = useMemo(() => lineCountOf(file.text), [file.hash])
  const own = notes.value.filter((note) => isOn(file, note))
  const marks = own.flatMap((note) => {
    const span = note.resolved ? undefined : spanIn(file, note)
    const range = span && surface?.rangeOf(span)
    return range ? { note, range } : []
  })

  useLayoutEffect(() => {
    const article = articleRef.current as HTMLElement
    const language = languageOf(file.path)
    const onChange = (): void => {
      mounted.value = { surface: made }
    }
    const made = mountSource(article, file.text, { language: diagramEngineFor(language) ? "" : language, onChange })
    onChange()
    codeStage.value = {
      headings: [],
      holds: (note) => isOn(file, note),
      scrollToNote: (note) => {
        const span = spanIn(file, note)
        if (span && made.reveal(span.start)) scrollToRange(made.rangeOf(span))
      },
      startSelecting: () => selectLineInView(paneRef.current as HTMLElement),
      focus: () => article.focus({ preventScroll: true })
    }
    const stopWatching = watchSelection(article, made, anchorsIn({ ...file, path: file.anchorPath, inProject: true }))
    return () => {
      stopWatching()
      made.dispose()
      codeStage.value = undefined
    }
  }, [file.hash])

  useLayoutEffect(() => {
    const [pane, article] = [paneRef.current as HTMLElement, articleRef.current as HTMLElement]
    const first = Math.min(lines?.first ?? 1, lineCount)
    mounted.peek()?.surface.reveal(lineStarts(file.text)[first - 1] ?? 0)
    const line = article.querySelector(`.line[data-n="${first}"]`)
    if (line)
      pane.scrollBy(0, line.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 4)
    // A card that was asked for, as by "j", has the focus or is about to.
    if (opening > 0 && !focusKey.peek() && !cardsRef.current?.contains(document.activeElement))
      article.focus({ preventScroll: true })
  }, [opening])

  const otherHash = own.find(({ place }) => place && place.state !== "outdated" && place.hash !== file.hash)?.place
    ?.hash
  useLayoutEffect(() => void (otherHash && onStale()), [otherHash])

  useLayoutEffect(() => markLines(articleRef.current as HTMLElement, lines), [mounted.value, lines])
  const active = activeKey.value
  useLayoutEffect(() => paint(marks, active))
  useLayoutEffect(
    () => cardsRef.current?.querySelector('[data-active="true"]')?.scrollIntoView({ block: "nearest" }),
    [active]
  )

  const activate = (event: MouseEvent): void => {
    if (getSelection()?.isCollapsed)
      activateNext(marks.filter(({ range }) => isUnderPointer(range, event)).map(({ note }) => note.key))
  }

  return (
    <>
      {(lineCount === 0 || (lines?.last ?? 0) > lineCount) && (
        <p class="code-remark" role="status">
          {lineCount === 0 ? "The file is empty." : `The file has only ${plural(lineCount, "line")}.`}
        </p>
      )}
      <div ref={paneRef} class="scrolling-pane">
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the keys for comments are listed under "?" */}
        <article
          ref={articleRef}
          class="source"
          // Scripts know the document under review as the page's one article.
          role="document"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: selecting by keyboard starts here
          tabIndex={0}
          aria-label={file.path}
          onClick={activate}
        />
      </div>
      {own.length > 0 && (
        <div ref={cardsRef} class="code-cards">
          {own.map((note) => (
            <Card key={note.key} note={note} withQuote />
          ))}
        </div>
      )}
    </>
  )
}
