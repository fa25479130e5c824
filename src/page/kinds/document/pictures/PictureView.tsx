import { useLayoutEffect, useRef } from "preact/hooks"
import { baseName } from "../../../../domain/text/baseName.ts"
import { usePicture } from "../../../pictures/loading.ts"
import { Pictures, type Version } from "../../../pictures/Pictures.tsx"
import type { Shown } from "../../../state/documents.ts"
import { showsMargin } from "../../../state/layout.ts"
import { notes } from "../../../state/notes.ts"
import { view } from "../../../state/review.ts"
import { isOnShownDocument, stage } from "../../../state/stage.ts"
import { Card } from "../../../threads/Card.tsx"
import { changesPage } from "../changes/load.ts"
import { textWith } from "../texts.ts"
import "./pictureView.css"

/** A document that is a picture. In a later round, the one before it stands beside it. */
export const PictureView = ({ document: { path, hash } }: { readonly document: Shown }) => {
  const ref = useRef<HTMLElement>(null)
  const earlierHash = changesPage.value?.showsMarks.value ? changesPage.value.earlierHashOf(path) : undefined
  const present = usePicture(hash, () => textWith(hash))
  const earlier = usePicture(earlierHash, () => textWith(earlierHash ?? ""))

  useLayoutEffect(() => {
    stage.value = {
      path,
      headings: [],
      holds: (note) => showsMargin.value && isOnShownDocument(note),
      scrollToNote: ({ key }) =>
        ref.current?.querySelector(`[data-box="${key}"]`)?.scrollIntoView({ block: "nearest", inline: "nearest" }),
      startSelecting: () => [...(ref.current?.querySelectorAll<HTMLElement>(".draw-box") ?? [])].at(-1)?.click(),
      focus: () => ref.current?.focus({ preventScroll: true })
    }
    return () => {
      stage.value = undefined
    }
  }, [path])

  const versions: ReadonlyArray<Version> =
    present && earlier
      ? [
          { label: "Before", loaded: earlier },
          { label: "After", loaded: present }
        ]
      : present
        ? [{ loaded: present }]
        : []
  const held = notes.value.filter((note) => stage.value?.holds(note))
  return (
    <div class="picture-view">
      <article ref={ref} tabIndex={-1} aria-label={baseName(path)}>
        <Pictures versions={versions} path={path} />
      </article>
      {showsMargin.value && (
        <aside class="margin" aria-label="Comments">
          {held.map((note) => (
            <Card key={note.key} note={note} />
          ))}
          {held.length === 0 && !view.value.concluded && (
            <p class="hint">Drag a box on the picture to comment on that part. By keyboard, press b.</p>
          )}
        </aside>
      )}
    </div>
  )
}
