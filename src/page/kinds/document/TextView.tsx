import { useSignal, useSignalEffect } from "@preact/signals"
import { useLayoutEffect, useRef } from "preact/hooks"
import { holdHeight, readingPlace, releaseHeight, scrollToRange } from "../../rendering/scrolling.ts"
import type { Surface } from "../../rendering/surface.ts"
import { type Shown, shown } from "../../state/documents.ts"
import { showsMargin } from "../../state/layout.ts"
import { standOf } from "../../state/notes.ts"
import { SOURCE_COMMAND, wantsSource } from "../../state/sourceView.ts"
import { isOnShownDocument, stage } from "../../state/stage.ts"
import { activateAt, paintHighlights, type Ranges, rangeAt } from "../../threads/highlights.ts"
import { anchorsIn, watchSelection } from "../../threads/selection.ts"
import { SourceSwitch } from "../../ui/SourceSwitch.tsx"
import { changesPage } from "./changes/load.ts"
import { BlockEditor } from "./fixes/BlockEditor.tsx"
import { editBlock, isInPlace } from "./fixes/blockEditing.ts"
import { useTasks } from "./fixes/useTasks.ts"
import { useRanges } from "./highlights.ts"
import { Margin } from "./Margin.tsx"
import { mountAsWritten, mountRendered } from "./mount.ts"
import { hasOwnFormat } from "./ownViews.tsx"
import { TextPictures } from "./pictures/load.tsx"
import { useQuestions } from "./questions/useQuestions.ts"
import { followReading } from "./reading.ts"
import { markReferencesOn, referencesPage } from "./references/load.ts"

/** A text on the screen, for whatever draws on it. After changing its DOM, call `refresh`. */
export interface Canvas {
  readonly article: HTMLElement
  readonly surface: Surface
  readonly document: Shown
  readonly showsSource: boolean
  readonly refresh: () => void
}

/** A document as text to read, with its comments in the margin. */
export const TextView = ({ document }: { readonly document: Shown }) => {
  const articleRef = useRef<HTMLElement>(null)
  // A new wrapper each time that the surface's DOM changes.
  const mounted = useSignal<{ readonly surface: Surface } | undefined>(undefined)
  const ranges: Ranges = useRanges(mounted)
  const canvas = useSignal<Canvas | undefined>(undefined)
  const isMarkdown = document.format === "markdown"
  const showsSource = !isMarkdown || wantsSource.value
  const hasSwitch = isMarkdown || (hasOwnFormat(document) && wantsSource.value)

  useLayoutEffect(() => {
    const article = articleRef.current as HTMLElement
    // An earlier revision is only there to be read.
    const isPresent = document === shown.peek()
    const refresh = (): void => {
      if (isPresent) mounted.value = { surface }
    }
    article.className = showsSource ? "source" : "prose"
    const surface = (showsSource ? mountAsWritten : mountRendered)(article, document, () => {
      refresh()
      if (!article.ariaBusy) releaseHeight()
    })
    if (!article.ariaBusy) releaseHeight()
    const stopFollowing = followReading(article, surface, document)
    mounted.value = isPresent ? { surface } : undefined
    canvas.value = { article, surface, document, showsSource, refresh }
    stage.value = {
      path: document.path,
      headings: surface.headings,
      commands: hasSwitch ? [SOURCE_COMMAND] : [],
      holds: (note) =>
        isPresent && (showsMargin.value || isInPlace(note)) && isOnShownDocument(note) && standOf(note) !== undefined,
      editBlock: isPresent ? (anchor) => editBlock(document, anchor) : undefined,
      scrollToNote: (note) => {
        const stand = standOf(note)
        if (stand && surface.reveal(stand.start)) scrollToRange(rangeAt(surface, stand))
      },
      scrollToOffset: (offset) => surface.reveal(offset)?.scrollIntoView(),
      scrollToFragment: surface.showFragment,
      readingOffset: () => readingPlace(article, surface)?.offset ?? 0,
      focus: () => article.focus({ preventScroll: true })
    }
    const stopWatching = isPresent ? watchSelection(article, surface, anchorsIn(document)) : undefined
    return () => {
      stopFollowing()
      canvas.value = undefined
      holdHeight()
      stopWatching?.()
      surface.dispose()
      stage.value = undefined
    }
  }, [document, showsSource, hasSwitch])

  useLayoutEffect(() => releaseHeight, [])
  useQuestions(articleRef, mounted, document)
  useTasks(articleRef, mounted, document)
  useSignalEffect(() => paintHighlights(ranges.value, articleRef.current))
  useSignalEffect(() => canvas.value && changesPage.value?.showChangesOn(canvas.value))
  useSignalEffect(() => canvas.value && markReferencesOn(canvas.value))
  const References = referencesPage.value?.References

  return (
    <div class="reading">
      {References && <References />}
      {hasSwitch && <SourceSwitch class="plain view-switch" />}
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the keys for comments are listed under "?" */}
      <article
        ref={articleRef}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: selecting by keyboard starts here
        tabIndex={0}
        aria-label="Document"
        onClick={(event) => activateAt(ranges.peek(), event)}
      />
      {mounted.value && articleRef.current && (
        <TextPictures article={articleRef.current} mounted={mounted.value} document={document} />
      )}
      <BlockEditor ranges={ranges} />
      {showsMargin.value && <Margin ranges={ranges} text={articleRef} />}
    </div>
  )
}
