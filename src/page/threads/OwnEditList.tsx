import { Undo2 } from "lucide-preact"
import type { Fix } from "../../domain/review/fixes.ts"
import { baseName } from "../../domain/text/baseName.ts"
import { oneLine, wordsAndGaps } from "../../domain/text/text.ts"
import { undoFix } from "../state/fixes.ts"
import { view } from "../state/review.ts"
import { stage } from "../state/stage.ts"
import { IconButton } from "../ui/Button.tsx"

const CONTEXT_WORDS = 10

const sharedLength = (one: ReadonlyArray<string>, other: ReadonlyArray<string>): number => {
  const at = one.findIndex((word, index) => word !== other[index])
  return at < 0 ? one.length : at
}

/** A whole block may have been replaced for the sake of one word, so only what differs is marked. */
const Wording = ({ fix: { lead, tail, splice } }: { readonly fix: Fix }) => {
  const [was, now] = [wordsAndGaps(lead + splice.was + tail), wordsAndGaps(lead + splice.now + tail)]
  const start = sharedLength(was, now)
  const end = sharedLength(was.slice(start).reverse(), now.slice(start).reverse())
  const [gone, come] = [was, now].map((words) => words.slice(start, words.length - end).join(""))
  return (
    <p class="edited-words" dir="auto">
      {start > CONTEXT_WORDS && "…"}
      {was.slice(Math.max(0, start - CONTEXT_WORDS), start).join("")}
      {gone && <del>{gone}</del>}
      {come && <ins>{come}</ins>}
      {was.slice(was.length - end, was.length - end + CONTEXT_WORDS).join("")}
      {end > CONTEXT_WORDS && "…"}
    </p>
  )
}

const undo = (n: number): Promise<void> => {
  stage.peek()?.focus()
  return undoFix(n)
}

export const OwnEditList = () => {
  const { fixes, request, documents } = view.value
  return (
    <section class="dock-cards" aria-label="Your edits">
      <div class="card own-edits">
        <p class="quiet">
          You wrote these to the files. The agent is told with your {request.carriesNotes ? "verdict" : "feedback"}.
        </p>
        <ul>
          {fixes.map((fix) => {
            const place = `${oneLine(baseName(fix.splice.path))}, line ${fix.line}`
            const isOvertaken = documents.some(
              ({ path, hash }) => path === fix.splice.path && fix.range && hash !== fix.range.hash
            )
            return (
              <li key={fix.n}>
                <div class="card-head">
                  <span class="lines truncated">{place}</span>
                  <span class="card-actions">
                    {isOvertaken ? (
                      <span class="badge" title="Someone else has written to the file, so this cannot be undone.">
                        File changed
                      </span>
                    ) : (
                      <IconButton label={`Undo the edit of ${place}`} icon={Undo2} onClick={() => undo(fix.n)} />
                    )}
                  </span>
                </div>
                <Wording fix={fix} />
              </li>
            )
          })}
        </ul>
      </div>
    </section>
  )
}
