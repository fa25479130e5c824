import * as Effect from "effect/Effect"
import type { Conversation } from "../../domain/forge/conversation.ts"
import { mergeRequestPath } from "../../domain/forge/gitlab.ts"
import * as GitLab from "../../domain/forge/gitlabThreads.ts"
import type { Pull } from "../../domain/forge/pull.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import * as Schema from "../../domain/Schema.ts"
import { askForJson, MOST_PAGES, tooManyPages } from "./forgeProgram.ts"

const PAGE_SIZE = 100

export const gitlabConversation = Effect.fn("Forge.gitlabConversation")(function* (
  pull: Pull,
  variables: Variables,
  commit: string
) {
  const ask = <A, I>(name: string, schema: Schema.Schema<A, I>) =>
    askForJson(pull, variables, `${mergeRequestPath(pull)}/${name}`, schema)

  /** An older server has no such call. */
  const askIfKnown = <A, I>(name: string, schema: Schema.Schema<A, I>) =>
    Effect.catchIf(
      ask(name, schema),
      ({ problem }) => problem === "notFound",
      () => Effect.succeed(undefined)
    )

  const listed = Effect.fnUntraced(function* <A, I>(name: string, item: Schema.Schema<A, I>) {
    const all: Array<A> = []
    for (let page = 1; page <= MOST_PAGES; page++) {
      const items = yield* ask(`${name}?per_page=${PAGE_SIZE}&page=${page}`, Schema.Array(item))
      all.push(...items)
      if (items.length < PAGE_SIZE) return all
    }
    return yield* tooManyPages(pull)
  })

  const [{ username: account }, discussions, versions, approvals, reviewers] = yield* Effect.all(
    [
      askForJson(pull, variables, "user", GitLab.Account),
      listed("discussions", GitLab.Discussion),
      listed("versions", GitLab.Version),
      askIfKnown("approvals", GitLab.Approvals),
      askIfKnown("reviewers", GitLab.Reviewers)
    ],
    { concurrency: "unbounded" }
  )
  // The newest version comes first.
  const { base_commit_sha: base_sha, start_commit_sha: start_sha } =
    versions.find(({ head_commit_sha }) => head_commit_sha === commit) ?? {}
  const bases = base_sha && start_sha ? { base_sha, start_sha } : undefined
  const wantsChanges = reviewers?.some(({ user, state }) => user.username === account && state === "requested_changes")
  const hasApproved = approvals?.approved_by.some(({ user }) => user.username === account)
  return {
    account,
    head: versions[0]?.head_commit_sha ?? undefined,
    threads: discussions.flatMap(GitLab.threadsOf),
    given: wantsChanges ? "requestChanges" : hasApproved ? "approve" : undefined,
    // Whether an author may approve is a setting of the project.
    isOwn: false,
    takesLines: bases !== undefined,
    bases
  } satisfies Conversation as Conversation
})
