import { useLayoutEffect, useMemo, useRef } from "preact/hooks"
import { bestPaths, fileQueryOf } from "../../../domain/project/fuzzy.ts"
import { baseName } from "../../../domain/text/baseName.ts"
import { call } from "../../state/call.ts"
import { identifierIn, openCode } from "../../state/code.ts"
import { pause } from "../../state/pause.ts"
import type { ChoicesProps } from "./Finder.tsx"
import { useAnswer } from "./useAnswer.ts"

const MOST_FILES = 50
/** Each search reads the whole project, so it waits for a pause in the typing. */
const PAUSE_MILLIS = 250

interface Choice {
  readonly path: string
  readonly line: number | undefined
  readonly title: string
  readonly detail: string
  readonly badge?: string | undefined
}

const Choices = ({
  choices,
  status,
  steps,
  isChosen,
  close
}: ChoicesProps & { readonly choices: ReadonlyArray<Choice>; readonly status: string | undefined }) => {
  const ref = useRef<HTMLDivElement>(null)
  const current = choices.at(steps % choices.length)
  const choose = ({ path, line }: Choice): void => {
    // The file is asked for first, since closing the dialog restyles the whole page.
    openCode(path, line === undefined ? undefined : { first: line, last: line })
    close()
  }
  // A file is about to be opened. If this fails, opening it tries again and says so.
  useLayoutEffect(() => void import("./CodeView.tsx").catch(() => undefined), [])
  useLayoutEffect(() => {
    if (isChosen && current) choose(current)
    else ref.current?.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" })
  })
  return (
    <>
      <div ref={ref} id="found" role="listbox" aria-label="Found" tabIndex={0}>
        {choices.map((choice) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the box above takes the arrow keys and Enter
          <div
            key={`${choice.path}:${choice.line}`}
            id={choice === current ? `found-${steps}` : undefined}
            role="option"
            tabIndex={-1}
            aria-selected={choice === current}
            onClick={() => choose(choice)}
          >
            <span class="truncated">{choice.title}</span> {choice.badge && <span class="badge">{choice.badge}</span>}{" "}
            <small class="truncated">{choice.detail}</small>
          </div>
        ))}
      </div>
      <p role="status">{status}</p>
    </>
  )
}

export const FileChoices = (props: ChoicesProps) => {
  const { value: listing, problem } = useAnswer(() => call("projectFiles", {}), [])
  const { letters, line } = fileQueryOf(props.typed)
  const paths = useMemo(() => bestPaths(listing?.files ?? [], letters, MOST_FILES), [listing, letters])
  const choices = paths.map((path) => ({
    path,
    line,
    title: baseName(path),
    detail: path.split("/").slice(0, -1).join("/")
  }))
  const remark = listing?.cutShort
    ? "This folder has more files than were looked at."
    : paths.length === 0
      ? "No file has these letters."
      : undefined
  return <Choices {...props} choices={choices} status={problem ?? (listing === undefined ? "Loading…" : remark)} />
}

export const OccurrenceChoices = (props: ChoicesProps) => {
  const word = identifierIn(props.typed)
  const latest = useRef(word)
  const isTyping = latest.current !== word
  latest.current = word
  const { value, problem } = useAnswer(async () => {
    if (isTyping) await pause(PAUSE_MILLIS)
    return word && word === latest.current ? call("occurrences", { word }) : undefined
  }, [word])
  const choices = (value?.hits ?? []).map(({ path, line, text, isDefinition }) => ({
    path,
    line,
    title: text,
    detail: `${path}:${line}`,
    badge: isDefinition ? "Likely definition" : undefined
  }))
  const remark = value?.hasMore
    ? "There are more than these."
    : choices.length === 0
      ? "It is in no file of the project."
      : undefined
  return (
    <Choices
      {...props}
      choices={choices}
      status={word ? (problem ?? (value ? remark : "Searching…")) : "Type one identifier."}
    />
  )
}
