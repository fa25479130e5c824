import * as Schema from "../Schema.ts"
import { NOBODY, type PullThread, type Spot } from "./conversation.ts"

const maybe = <A>(schema: Schema.Schema<A>) => Schema.optional(Schema.NullOr(schema))

export const Account = Schema.Struct({ username: Schema.String })

const lines = { old_line: maybe(Schema.Number), new_line: maybe(Schema.Number) }

const Position = Schema.Struct({
  head_sha: maybe(Schema.String),
  old_path: maybe(Schema.String),
  new_path: maybe(Schema.String),
  ...lines,
  line_range: maybe(Schema.Struct({ start: maybe(Schema.Struct(lines)), end: maybe(Schema.Struct(lines)) }))
})

const Note = Schema.Struct({
  body: Schema.String,
  author: maybe(Account),
  created_at: Schema.String,
  system: Schema.Boolean,
  resolvable: maybe(Schema.Boolean),
  resolved: maybe(Schema.Boolean),
  position: maybe(Position)
})

export const Discussion = Schema.Struct({ id: Schema.String, notes: Schema.Array(Note) })

export const Version = Schema.Struct({
  head_commit_sha: maybe(Schema.String),
  base_commit_sha: maybe(Schema.String),
  start_commit_sha: maybe(Schema.String)
})

export const Approvals = Schema.Struct({ approved_by: Schema.Array(Schema.Struct({ user: Account })) })

export const Reviewers = Schema.Array(Schema.Struct({ user: Account, state: Schema.String }))

/** GitLab moves a position on to each new head for as long as its line lasts, and leaves its range as it was written. */
const spotsOf = (position: typeof Position.Type): ReadonlyArray<Spot> => {
  const side = position.new_line ? "new" : "old"
  const field = `${side}_line` as const
  const [last, commit] = [position[field], position.head_sha]
  const [from, to] = [position.line_range?.start?.[field], position.line_range?.end?.[field]]
  const more = from && to ? Math.max(0, to - from) : 0
  return last && commit ? [{ commit, side, first: Math.max(1, last - more), last }] : []
}

/** Nothing for GitLab's own notes, such as "added 1 commit". */
export const threadsOf = ({ id, notes }: typeof Discussion.Type): ReadonlyArray<PullThread> => {
  const written = notes.filter(({ system }) => !system)
  const [opening] = written
  if (!opening) return []
  const { resolvable, position } = opening
  const isResolved = written.every((note) => note.resolved || !note.resolvable)
  return [
    {
      id,
      state: resolvable ? (isResolved ? "resolved" : "open") : "remark",
      path: position?.new_path ?? position?.old_path ?? undefined,
      spots: position ? spotsOf(position) : [],
      replyTarget: id,
      comments: written.map(({ author, body, created_at }) => ({
        author: author?.username ?? NOBODY,
        body,
        at: created_at
      }))
    }
  ]
}
