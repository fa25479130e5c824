import { oneLine } from "../../domain/text/text.ts"
import { openFile } from "../kinds/document/Files.tsx"
import { view } from "../state/review.ts"
import { stage } from "../state/stage.ts"

/** Says what is under review. */
export const Subject = () => {
  const { subject, request } = view.value
  const file = openFile.value
  const place = file ?? (typeof subject.target === "string" && subject.kind !== "plan" ? subject.target : undefined)
  // The title is the page's top heading, unless the document brings its own.
  const Title = stage.value?.headings.some(({ level }) => level === 1) ? "strong" : "h1"
  return (
    <div class="subject" title={[subject.target ?? []].flat().join("\n")}>
      <Title class="title" dir="auto">
        {oneLine(subject.title)}
      </Title>
      {request.round > 1 && <span class="badge">Round {request.round}</span>}
      {place && (
        <span class={file ? "target open-file" : "target"}>
          <bdi>{oneLine(place)}</bdi>
        </span>
      )}
    </div>
  )
}
