import { keyOf } from "../../domain/protocol/edits.ts"
import type { Comment } from "../../domain/review/comment.ts"
import { saysSomething } from "../../domain/review/threads.ts"
import { joined } from "../../domain/text/text.ts"
import { copy } from "../state/copying.ts"
import { connection } from "../state/live.ts"
import { outbox } from "../state/outbox.ts"
import { view } from "../state/review.ts"
import { isServerSilent } from "../state/silence.ts"
import { Banner } from "../ui/Banner.tsx"
import { Button } from "../ui/Button.tsx"

/** The latest wording of each comment that the server does not have. */
const unstored = (): ReadonlyArray<Comment> => {
  const written = outbox.value.flatMap(({ edit }) => ("comment" in edit ? [[keyOf(edit), edit.comment] as const] : []))
  return [...new Map(written).values()].filter(saysSomething)
}

const wordsOf = ({ kind, anchor, choices = [], body }: Comment): string =>
  joined("\n\n", [
    anchor?.quote?.replace(/^/gm, "> "),
    kind === "delete" && "Delete this text.",
    kind === "replace" && "Replace it with:",
    ...choices.map((choice) => `Chosen: ${choice}`),
    body
  ])

const CopyWords = () =>
  unstored().length === 0 ? null : (
    <Button label="Copy my words" onClick={() => copy(unstored().map(wordsOf).join("\n\n---\n\n"))} />
  )

/** Says what keeps the person's words from the server, and promises to save them only where that can still happen. */
export const Trouble = () => {
  const { concluded } = view.value
  const { problem, isRefused } = outbox.value.find((pending) => pending.problem) ?? {}
  if (connection.value === "forgotten") {
    return (
      <Banner tone="danger">
        This review was deleted with “plannotator forget”.
        <CopyWords />
      </Banner>
    )
  }
  if (concluded) {
    return problem && unstored().length > 0 ? (
      <Banner tone="danger">
        <span>
          <strong>Your last words did not reach the agent.</strong> The review ended before they were saved. Copy them
          to pass them on yourself.
        </span>
        <CopyWords />
      </Banner>
    ) : null
  }
  if (isServerSilent.value) {
    return (
      <Banner tone="danger">
        <span>
          <strong>The server seems frozen.</strong> Your text is kept in this browser. If this lasts, run{" "}
          <code>plannotator stop</code> and then <code>plannotator sessions</code>.
        </span>
        <CopyWords />
      </Banner>
    )
  }
  if (problem) {
    return (
      <Banner tone="danger">
        <span>
          <strong>Not saved.</strong> {problem}
          {!isRefused && " Your text is kept in this browser, and is saved as soon as that is possible."}
        </span>
        <CopyWords />
      </Banner>
    )
  }
  return connection.value === "lost" ? (
    <Banner tone="warning">
      <span>
        <strong>The server is not answering.</strong> You can go on writing. <code>plannotator sessions</code> starts it
        again.
      </span>
    </Banner>
  ) : null
}
