import { useSignal } from "@preact/signals"
import { useEffect, useRef } from "preact/hooks"
import type { Lines } from "../../../../domain/references/words.ts"
import { extensionOf } from "../../../../domain/targets/fileTypes.ts"
import { messageOf } from "../../../../domain/text/text.ts"
import { highlighterFor } from "../../../rendering/fences.ts"
import { call } from "../../../state/call.ts"

const MOST_LINES = 12
const CONTEXT_LINES = 2
const LONGEST_LINE = 200

/** A few lines of a file: those that are named, with a little around them, or else its first. */
export const Preview = ({ path, lines }: { readonly path: string; readonly lines: Lines | undefined }) => {
  const read = useSignal<{ readonly text: string } | { readonly refusal: string } | undefined>(undefined)
  const code = useRef<HTMLElement>(null)
  useEffect(() => {
    void call("projectText", { path })
      .then(
        (text) => ({ text }),
        (error) => ({ refusal: messageOf(error) })
      )
      .then((outcome) => {
        read.value = outcome
      })
  }, [path])
  useEffect(() => {
    if (code.current) highlighterFor(extensionOf(path).slice(1))?.(code.current).catch(() => undefined)
  }, [read.value])

  if (!read.value) return null
  if ("refusal" in read.value) return <p>{read.value.refusal}</p>
  if (read.value.text === "") return <p>The file is empty.</p>
  const first = Math.max(1, (lines?.first ?? 1) - CONTEXT_LINES)
  const last = Math.min(first + MOST_LINES - 1, (lines?.last ?? Number.POSITIVE_INFINITY) + CONTEXT_LINES)
  const shown = read.value.text
    .replace(/\n$/, "")
    .split("\n", last)
    .slice(first - 1)
  const isNamed = (line: number): boolean => lines !== undefined && lines.first <= line && line <= lines.last
  return (
    <pre>
      <code ref={code}>
        {shown.map((text, index) => (
          <span key={first + index} data-n={first + index} class={isNamed(first + index) ? "row named" : "row"}>
            {`${text.slice(0, LONGEST_LINE)}\n`}
          </span>
        ))}
      </code>
    </pre>
  )
}
