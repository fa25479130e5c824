import type { PlanThread, PlanWords } from "../../../../domain/planCheck/model.ts"
import { KIND_NAMES } from "../../../../domain/review/commentKinds.ts"
import type { Span } from "../../../../domain/text/lines.ts"
import { joined, plural } from "../../../../domain/text/text.ts"
import { Button } from "../../../ui/Button.tsx"

const Words = ({ choices = [], body, imageCount }: PlanWords) => (
  <p class="body" dir="auto">
    {joined("\n", [...choices, body, imageCount > 0 && `(${plural(imageCount, "image")} in the plan's own review)`])}
  </p>
)

interface Props {
  readonly threads: ReadonlyArray<PlanThread>
  readonly onShow: (span: Span) => void
}

/** Threads of the plan's review. That review has ended, so they can only be read. */
export const PlanThreads = ({ threads, onShow }: Props) => (
  <ul class="plan-threads">
    {threads.map((thread) => {
      const { n, kind, author, quote, span, resolved, replies } = thread
      return (
        <li key={n} class="card" data-kind={kind} data-author={author} data-status="sent">
          <div class="card-head">
            <span class="number">{n}</span>
            <span class="kind">{author === "agent" ? "Agent" : KIND_NAMES[kind]}</span>
            {resolved && <span class="badge good">Resolved</span>}
            {quote && !span && <span class="badge quiet">Earlier text</span>}
            {span && <Button label="Show in the plan" class="step" onClick={() => onShow(span)} />}
          </div>
          {quote && (
            <blockquote class="quote" dir="auto">
              {quote.slice(0, 400)}
            </blockquote>
          )}
          <Words {...thread} />
          {replies.length > 0 && (
            <ol class="replies">
              {replies.map((reply, index) => (
                <li key={index} data-author={reply.author}>
                  <div class="card-head">
                    <span class="kind">{reply.author === "agent" ? "Agent" : "You"}</span>
                  </div>
                  <Words {...reply} />
                </li>
              ))}
            </ol>
          )}
        </li>
      )
    })}
  </ul>
)
