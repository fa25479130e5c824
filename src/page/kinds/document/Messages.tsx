import { currentDocument, showDocument } from "../../state/documents.ts"
import { notes } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { CommentCount } from "../../ui/Counts.tsx"

/** The agent's messages, the latest first, with the number of comments on each. */
export const Messages = () => {
  const { subject, documents } = view.value
  if (subject.kind !== "message" || documents.length < 2) return null
  return (
    <>
      <h2>Messages</h2>
      <ol class="entries messages" aria-label="Messages">
        {documents.map(({ path, title }) => (
          <li key={path}>
            <button
              type="button"
              aria-current={path === currentDocument.value?.path ? "page" : undefined}
              onClick={() => showDocument(path)}
            >
              <span>
                <small>{path}</small> <span dir="auto">{title}</span>
              </span>
              <CommentCount count={notes.value.filter(({ anchor, n }) => n && anchor?.path === path).length} />
            </button>
          </li>
        ))}
      </ol>
    </>
  )
}
