import { oneLine } from "../../domain/text/text.ts"
import { kind } from "../state/kind.ts"
import { view } from "../state/review.ts"
import { stage } from "../state/stage.ts"

/** Says what is under review. */
export const Subject = () => {
  const { subject, origin, request } = view.value
  const location = kind.location()
  // The title is the page's top heading, unless the document brings its own.
  const Title = stage.value?.headings.some(({ level }) => level === 1) ? "strong" : "h1"
  return (
    <div class="subject" title={[subject.target ?? []].flat().join("\n")}>
      {origin.project && !subject.title.startsWith(origin.project) && (
        <span class="project truncated wide-only" title={origin.branch}>
          <bdi>{oneLine(origin.project)}</bdi>
        </span>
      )}
      <Title class="title truncated" dir="auto">
        {oneLine(subject.title)}
      </Title>
      {request.round > 1 && <span class="badge">Round {request.round}</span>}
      {location && (
        <span class={location.isOpenFile ? "target truncated open-file" : "target truncated"}>
          <bdi>{oneLine(location.text)}</bdi>
        </span>
      )}
    </div>
  )
}
