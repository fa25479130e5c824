import { useSignal } from "@preact/signals"
import { EyeOff } from "lucide-preact"
import { useEffect } from "preact/hooks"
import { MOST_UNSHOWN, type Unshown } from "../../../domain/html/sourceMap.ts"
import type { Span } from "../../../domain/text/lines.ts"
import { numeral } from "../../../domain/text/text.ts"
import { call } from "../../state/call.ts"
import type { Shown } from "../../state/documents.ts"
import { into, toggle } from "../../state/signals.ts"
import { showSourceAt } from "../../state/sourceView.ts"
import { complain } from "../../state/toasts.ts"

const NAMES: Record<Unshown["kind"], string> = {
  comment: "Comment",
  hidden: "Hidden text",
  invisible: "Invisible characters"
}

const LONGEST_EXCERPT = 300

const excerptOf = (text: string, { start, end }: Span): string =>
  text.slice(start, Math.min(end, start + LONGEST_EXCERPT)) + (end - start > LONGEST_EXCERPT ? "…" : "")

/** Counts what an agent reads in the source and the running page does not show, and leads to each place. */
export const NotShown = ({ shown, hidden }: { readonly shown: Shown; readonly hidden: ReadonlyArray<Span> }) => {
  const inSource = useSignal<ReadonlyArray<Unshown>>([])
  const isOpen = useSignal(false)
  useEffect(() => {
    call("unshown", { hash: shown.hash }).then(into(inSource), complain)
  }, [shown.hash])

  const all = [...inSource.value, ...hidden.map((span) => ({ ...span, kind: "hidden" as const }))]
  if (all.length === 0) return null
  const count = all.length < MOST_UNSHOWN ? `${all.length}` : `${numeral(MOST_UNSHOWN)}+`
  return (
    <>
      <button
        type="button"
        class="plain"
        title="The agent reads these words in the source, and the page does not show them"
        aria-expanded={isOpen.value}
        onClick={() => toggle(isOpen)}
      >
        <EyeOff />
        {count} not shown
      </button>
      {isOpen.value && (
        <ul class="not-shown" aria-label="In the source, and not shown">
          {all
            .sort((a, b) => a.start - b.start)
            .map((one) => (
              <li key={`${one.kind} ${one.start}`}>
                <button type="button" class="plain" onClick={() => showSourceAt(shown, one.start)}>
                  <span>{NAMES[one.kind]}</span> <code>{excerptOf(shown.text, one)}</code>
                </button>
              </li>
            ))}
        </ul>
      )}
    </>
  )
}
