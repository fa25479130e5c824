import type { Conversation } from "./conversation.ts"
import { mergeRequestPath } from "./gitlab.ts"
import type { HunkLine, HunkRange } from "./placement.ts"
import type { Pull } from "./pull.ts"
import { bodyGroups, bodyOf, type Post, type Write } from "./writes.ts"

const REQUEST_CHANGES = `mutation($projectPath: ID!, $iid: String!) {
  result: mergeRequestRequestChanges(input: { projectPath: $projectPath, iid: $iid }) { errors }
}`

const numbersOf = (line: HunkLine) => ({
  ...(line.only !== "new" && { old_line: line.old }),
  ...(line.only !== "old" && { new_line: line.new })
})

const placeOf = ({ start, end }: HunkRange, pathHash: string) => {
  const endOf = (line: HunkLine) => ({
    line_code: `${pathHash}_${line.old}_${line.new}`,
    type: line.only ?? "old",
    ...numbersOf(line)
  })
  return { ...numbersOf(end), ...(start !== end && { line_range: { start: endOf(start), end: endOf(end) } }) }
}

/** One request for each comment, and the verdict last. Publishing drafts would also publish the person's other ones. */
export const gitlabWrites = (
  pull: Pull,
  { commit, verdict, offers }: Post,
  { bases }: Conversation,
  sha1: (text: string) => string
): ReadonlyArray<Write> => {
  const path = mergeRequestPath(pull)
  const singles = offers.flatMap((offer): ReadonlyArray<Write> => {
    const { target } = offer
    const body = bodyOf([offer])
    if (target.type === "body") return []
    if (target.type === "reply")
      return [{ path: `${path}/discussions/${encodeURIComponent(target.to)}/notes`, json: { body }, offers: [offer] }]
    const position = {
      position_type: target.type === "file" ? "file" : "text",
      ...bases,
      head_sha: commit,
      old_path: target.oldPath,
      new_path: target.path,
      ...(target.type === "lines" && placeOf(target.range, sha1(target.path)))
    }
    return [{ path: `${path}/discussions`, json: { body, position }, offers: [offer] }]
  })
  const verdicts = {
    comment: [],
    approve: [{ path: `${path}/approve`, json: { sha: commit } }],
    requestChanges: [
      { path: "graphql", json: { query: REQUEST_CHANGES, variables: { projectPath: pull.project, iid: pull.number } } }
    ]
  }
  return [
    ...singles,
    ...bodyGroups(offers).map((group) => ({ path: `${path}/notes`, json: { body: bodyOf(group) }, offers: group })),
    ...verdicts[verdict].map((write) => ({ ...write, offers: [], verdict }))
  ]
}
