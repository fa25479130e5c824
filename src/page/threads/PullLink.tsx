import { useComputed } from "@preact/signals"
import { versionOf } from "../../domain/protocol/edits.ts"
import { oneLine } from "../../domain/text/text.ts"
import type { Note } from "../state/notes.ts"
import { view } from "../state/review.ts"

export const PostedBadge = ({ note }: { readonly note: Note }) => {
  const posted = useComputed(() => {
    const tried = view.value.posts?.[note.key]
    return tried?.outcome === "done" ? tried.version : undefined
  }).value
  if (posted === undefined) return null
  return <span class="badge">{posted === versionOf(note) ? "Posted" : "Edited since posted"}</span>
}

/** A forwarded thread is shown as its source text, since that is what the agent will read. */
export const PullLink = ({ note: { pullThread } }: { readonly note: Note }) =>
  pullThread && (
    <>
      <p class="whereabouts">
        {pullThread.quoted ? "Quoted for the agent" : `Reply to ${oneLine(pullThread.author)} on the pull request`}
      </p>
      {pullThread.quoted && (
        <blockquote class="forwarded" dir="auto">
          {pullThread.quoted.map(({ author, body }) => `${oneLine(author)}: ${body}`).join("\n\n")}
        </blockquote>
      )}
    </>
  )
