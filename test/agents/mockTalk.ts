import { createHash } from "node:crypto"
import { schema as published } from "@octokit/graphql-schema"
import { parsePatch } from "diff"
import { buildClientSchema, type GraphQLSchema, graphqlSync } from "graphql"
import MarkdownIt from "markdown-it"

// The threads and reviews of the mock's one request. It refuses what each forge's documents and users say that it does.

export const ACCOUNT = "rita"

export interface Thread {
  path?: string
  side?: "old" | "new"
  line?: number
  startLine?: number
  /** The commit that its lines are in. */
  commit?: string
  isResolved?: boolean
  /** A GitHub review's state, for the thread that is its text. */
  review?: string
  comments: Array<{ author: string | null; body: string }>
}

export interface Talk {
  account: string
  author: string
  threads: Array<Thread>
  verdicts: Array<{ verdict: "approve" | "requestChanges"; commit: string }>
  /** The quick actions that GitLab has carried out. */
  commands: Array<string>
  /** Each head that the request has had, with its diff then. */
  diffs: Map<string, string>
  hasPendingReview?: boolean
  isReviewer?: boolean
}

export const newTalk = (given?: Partial<Talk>): Talk => ({
  account: ACCOUNT,
  author: "sam",
  threads: [],
  verdicts: [],
  commands: [],
  diffs: new Map(),
  ...given
})

export interface Call {
  /** After the request's own path, or else the whole one. */
  path: string
  query: URLSearchParams
  // biome-ignore lint/suspicious/noExplicitAny: it is whatever was sent
  json: any
  head: string
}

type Reply = readonly [status: number, body: unknown]

const AT = "2026-03-04T05:06:07Z"

/** Each hunk's lines, with both counters as they stand at that line. */
const hunksOf = (diff = "", path = "") =>
  (parsePatch(diff.split(/^(?=diff --git )/m).find((file) => file.includes(` b/${path}\n`)) ?? "")[0]?.hunks ?? []).map(
    (hunk) => {
      // The library counts an empty side from the line after the one that the header names.
      const next = { old: hunk.oldStart - Number(!hunk.oldLines), new: hunk.newStart - Number(!hunk.newLines) }
      return hunk.lines.map(([sign]) => ({
        sign,
        old: sign === "+" ? next.old : next.old++,
        new: sign === "-" ? next.new : next.new++
      }))
    }
  )

const said = ({ account }: Talk, body: string) => ({ author: account, body })

let schema: GraphQLSchema | undefined

const connection =
  <A>(items: ReadonlyArray<A>) =>
  ({ first, after }: { first: number; after?: string }) => {
    if (!(first <= 100)) throw new Error("Requesting more than 100 records exceeds the `first` limit")
    const end = Number(after ?? 0) + first
    return { nodes: items.slice(end - first, end), pageInfo: { hasNextPage: end < items.length, endCursor: `${end}` } }
  }

/** Runs the query on GitHub's published schema, so a wrong field or type is an error, and only what is asked for comes. */
const queried = (talk: Talk, { json, head }: Call) => {
  schema ??= buildClientSchema(published.json as never)
  const comment = ({ author, body }: Thread["comments"][number]) => ({
    author: author && { __typename: "User", login: author },
    body,
    createdAt: AT
  })
  const nodes = talk.threads.map((thread, n) => {
    const { line, startLine, commit = head } = thread
    const side = thread.side === "old" ? "LEFT" : "RIGHT"
    const inThread = { state: "SUBMITTED", originalCommit: { oid: commit } }
    return {
      __typename: "PullRequestReviewThread",
      ...comment(thread.comments[0]),
      id: `T${n}`,
      state: thread.review,
      commit: { oid: commit },
      path: thread.path,
      isResolved: thread.isResolved ?? false,
      isOutdated: commit !== head,
      subjectType: line ? "LINE" : "FILE",
      diffSide: side,
      startDiffSide: startLine && side,
      ...(commit === head && { line, startLine }),
      originalLine: line,
      originalStartLine: startLine,
      comments: connection(
        thread.comments.map((one, at) => ({ ...comment(one), ...inThread, fullDatabaseId: `${at * 1000 + n + 1}` }))
      )
    }
  })
  const pullRequest = {
    headRefOid: head,
    viewerDidAuthor: talk.author === talk.account,
    reviewThreads: connection(nodes.filter(({ path }) => path)),
    reviews: connection(nodes.filter(({ state }) => state)),
    comments: connection(nodes.filter(({ path, state }) => !path && !state))
  }
  const rootValue = {
    viewer: { login: talk.account },
    repository: ({ owner, name }: Record<string, string>) =>
      `${owner}/${name}` === "acme/shop" ? { pullRequest } : null,
    node: ({ id }: { id: string }) => nodes.find((node) => node.id === id)
  }
  return graphqlSync({ schema, rootValue, source: json.query, variableValues: json.variables })
}

const unprocessable = (reason: string): Reply => [422, { message: "Unprocessable Entity", errors: [reason] }]

const REVIEWS = { COMMENT: "COMMENTED", APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED" }

const reviewed = (talk: Talk, { json: { commit_id: commit, event, body, comments = [] } }: Call): Reply => {
  if (!talk.diffs.has(commit)) return unprocessable("The commitOID is not part of the pull request")
  if (!(event in REVIEWS) || (event !== "APPROVE" && !body)) return unprocessable("Body is required")
  if (event !== "COMMENT" && talk.author === talk.account) return unprocessable("Can not approve your own pull request")
  if (comments.length >= 100) return [502, { message: "Server Error" }]
  const threads: Array<Thread> = []
  for (const { path, body, line, side, start_line, start_side, ...others } of comments) {
    const indexIn = (hunk: ReturnType<typeof hunksOf>[number], side: string, number: number) =>
      hunk.findIndex((one) =>
        side === "LEFT"
          ? one.sign === "-" && one.old === number
          : side === "RIGHT" && one.sign !== "-" && one.new === number
      )
    const isPlaced = hunksOf(talk.diffs.get(commit), path).some((hunk) => {
      const [start, end] = [indexIn(hunk, start_side, start_line), indexIn(hunk, side, line)]
      return end >= 0 && (start_line === undefined || (start >= 0 && start < end))
    })
    if (!isPlaced || Object.keys(others).length > 0) return unprocessable("Line could not be resolved")
    if (body.length > 65_536) return unprocessable("Body is too long (maximum is 65536 characters)")
    const which = side === "LEFT" ? "old" : "new"
    threads.push({ path, side: which, line, startLine: start_line, commit, comments: [said(talk, body)] })
  }
  talk.threads.push(...threads, { review: REVIEWS[event], commit, comments: [said(talk, body)] })
  if (event !== "COMMENT") talk.verdicts.push({ verdict: event === "APPROVE" ? "approve" : "requestChanges", commit })
  return [200, { id: 1 }]
}

const github = (talk: Talk, call: Call): Reply | undefined => {
  const { path, json } = call
  if (!json) return undefined
  if (path.endsWith("/graphql")) return [200, queried(talk, call)]
  if (talk.hasPendingReview) return unprocessable("User can only have one pending review per pull request")
  if (json.body?.length > 65_536) return unprocessable("Body is too long (maximum is 65536 characters)")
  if (path === "/reviews") return reviewed(talk, call)
  if (path === "/comments") {
    if (json.subject_type !== "file" || !talk.diffs.get(json.commit_id)?.includes(` b/${json.path}\n`))
      return unprocessable("Path could not be resolved")
    talk.threads.push({ path: json.path, commit: json.commit_id, comments: [said(talk, json.body)] })
    return [201, { id: 1 }]
  }
  // Only a thread's first comment takes a reply.
  const thread = talk.threads[Number(/^\/comments\/(\d+)\/replies$/.exec(path)?.[1]) - 1]
  return thread?.path && thread.comments.push(said(talk, json.body)) ? [201, { id: 1 }] : undefined
}

const basesOf = (head: string) => ({ base_sha: `base-${head}`, start_sha: `start-${head}` })

const discussionOf = (thread: Thread, n: number, head: string) => {
  const { path, side = "new", line, startLine, commit = head } = thread
  const at = (number?: number) => ({ old_line: null, new_line: null, [`${side}_line`]: number })
  const line_range = startLine ? { start: at(startLine), end: at(line) } : null
  return {
    id: `d${n}`,
    notes: thread.comments.map(({ author, body }) => ({
      author: { username: author ?? "ghost" },
      body,
      created_at: AT,
      system: false,
      resolvable: path !== undefined,
      ...(path && {
        resolved: thread.isResolved ?? false,
        position: { head_sha: commit, old_path: path, new_path: path, ...at(line), line_range }
      })
    }))
  }
}

/** Whichever is stricter: the pattern of older servers, or the paragraphs that newer ones parse. */
const quickActionsIn = (note: string): Array<string> => {
  const text = note.replaceAll("\r", "")
  const paragraphs = new MarkdownIt()
    .parse(text, {})
    .flatMap(({ type, map, level }) =>
      type === "paragraph_open" && level === 0 && map ? text.split("\n").slice(...map) : []
    )
  return [text.replace(/^```.+?\n```$/gms, ""), ...paragraphs].flatMap(
    (part) => part.match(/^\/(merge|approve|close|label)(?= |$)/gim) ?? []
  )
}

const placed = (talk: Talk, { position }: Call["json"]): Omit<Thread, "comments"> | undefined => {
  const { head_sha: commit, new_path: path, old_path, line_range: range, position_type } = position
  const { base_sha, start_sha } = basesOf(commit)
  if (position.base_sha !== base_sha || position.start_sha !== start_sha) return undefined
  if (!talk.diffs.get(commit)?.includes(`a/${old_path} b/${path}\n`)) return undefined
  if (position_type === "file") return { path, commit }
  const lines = hunksOf(talk.diffs.get(commit), path).flat()
  const end = lines.find(
    (line) =>
      position.old_line === (line.sign === "+" ? undefined : line.old) &&
      position.new_line === (line.sign === "-" ? undefined : line.new)
  )
  const coded = ({ line_code, type }: Record<string, string>) =>
    lines.find(
      (line) =>
        line_code === `${createHash("sha1").update(path).digest("hex")}_${line.old}_${line.new}` &&
        type === (line.sign === "+" ? "new" : "old")
    )
  if (position_type !== "text" || !end || (range && (!coded(range.start) || coded(range.end) !== end))) return undefined
  const side = end.sign === "-" ? "old" : "new"
  return { path, commit, side, line: end[side], startLine: range && coded(range.start)?.[side] }
}

const gitlab = (talk: Talk, { path, query, json, head }: Call): Reply | undefined => {
  const user = { username: talk.account }
  const standing = talk.verdicts.at(-1)?.verdict
  const paged = (items: ReadonlyArray<unknown>): Reply => {
    const size = Math.min(100, Number(query.get("per_page") ?? 20))
    return [200, items.slice((Number(query.get("page") ?? 1) - 1) * size).slice(0, size)]
  }
  if (!json) {
    const pushed = { id: "pushed", notes: [{ author: user, body: "added 1 commit", created_at: AT, system: true }] }
    if (path === "/api/v4/user") return [200, user]
    if (path === "/discussions") return paged([pushed, ...talk.threads.map((one, n) => discussionOf(one, n, head))])
    if (path === "/approvals") return [200, { approved_by: standing === "approve" ? [{ user }] : [] }]
    if (path === "/reviewers")
      return [200, [{ user, state: standing === "requestChanges" ? "requested_changes" : "unreviewed" }]]
    const versions = [...talk.diffs.keys()].reverse().map((sha) => ({
      head_commit_sha: sha,
      base_commit_sha: basesOf(sha).base_sha,
      start_commit_sha: basesOf(sha).start_sha
    }))
    return path === "/versions" ? paged(versions) : undefined
  }
  if (path === "/api/graphql") {
    const { projectPath, iid } = json.variables
    if (projectPath !== "acme/web/shop" || iid !== "7") return [200, { errors: [{ message: "No such resource" }] }]
    if (talk.isReviewer !== false) talk.verdicts.push({ verdict: "requestChanges", commit: head })
    return [200, { data: { result: { errors: talk.isReviewer === false ? ["Reviewer not found"] : [] } } }]
  }
  if (path === "/approve") {
    if (json.sha !== head) return [409, { message: "SHA does not match HEAD of source branch" }]
    if (standing === "approve" || talk.author === talk.account) return [401, { message: "401 Unauthorized" }]
    talk.verdicts.push({ verdict: "approve", commit: head })
    return [201, { id: 1 }]
  }
  if (/^`+suggestion:-(10[1-9]|1[1-9]\d|[2-9]\d\d)/m.test(json.body))
    return [400, { message: "Suggestion is too long" }]
  const comment = said(talk, json.body)
  const thread = talk.threads[Number(/^\/discussions\/d(\d+)\/notes$/.exec(path)?.[1])]
  if (thread) thread.comments.push(comment)
  else if (path === "/notes") talk.threads.push({ comments: [comment] })
  else if (path === "/discussions") {
    const place = placed(talk, json)
    if (!place) return [400, { message: { line_code: ["can't be blank", "must be a valid line code"] } }]
    talk.threads.push({ ...place, comments: [comment] })
  } else return undefined
  talk.commands.push(...quickActionsIn(json.body))
  return [201, { id: 1 }]
}

export const TALKS = { gh: github, glab: gitlab }
