import { useSignal } from "@preact/signals"
import { useLayoutEffect, useRef } from "preact/hooks"
import { oneLine } from "../../../domain/text/text.ts"
import { codeOpenings, fetchCode, wantedCode } from "../../state/code.ts"
import { seenRevision, seenSnapshot } from "../../state/documents.ts"
import { SidePanel } from "../../threads/SidePanel.tsx"
import { CodeText } from "./CodeText.tsx"
import { useAnswer } from "./useAnswer.ts"
import "./code.css"

const forget = (): void => {
  wantedCode.value = undefined
}

/** A file of the project, beside what is under review. */
export const CodeView = () => {
  const { path = "", lines } = wantedCode.value ?? {}
  const rereadings = useSignal(0)
  const { value, problem } = useAnswer(
    () => fetchCode(path),
    [path, codeOpenings.value, seenRevision.value, seenSnapshot.value, rereadings.value]
  )
  // The last file stays until the next has come, so that the view does not flash and an open box keeps its focus.
  const last = useRef({ file: value, lines, opening: 0 })
  if (value || problem) last.current = { file: value, lines, opening: codeOpenings.value }
  const { file } = last.current

  useLayoutEffect(() => forget, [])

  const head = (
    <>
      <span class="code-path truncated" title={file?.anchorPath}>
        <bdi>{oneLine(file?.path ?? path)}</bdi>
      </span>
      {file && (
        <a
          href={file.editorUrl.replaceAll("{line}", String(lines?.first ?? 1))}
          rel="noreferrer"
          target={/^https?:/i.test(file.editorUrl) ? "_blank" : undefined}
        >
          Open in editor
        </a>
      )}
    </>
  )
  return (
    <SidePanel name="Code" class="code-view" role="region" head={head}>
      {file ? (
        <CodeText key={file.anchorPath} {...last.current} file={file} onStale={() => rereadings.value++} />
      ) : (
        <p class="placeholder" role="status">
          {problem}
        </p>
      )}
    </SidePanel>
  )
}
