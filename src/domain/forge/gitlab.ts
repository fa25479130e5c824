import * as Either from "effect/Either"
import type { PatchedFile } from "../diff/patch.ts"
import * as Schema from "../Schema.ts"
import { type ForgeApi, linesFrom } from "./api.ts"
import type { Pull } from "./pull.ts"

const Text = Schema.optional(Schema.NullOr(Schema.String))
const Flag = Schema.optional(Schema.NullOr(Schema.Boolean))

const Request = Schema.Struct({
  title: Schema.String,
  description: Text,
  source_branch: Schema.String,
  target_branch: Schema.String,
  /** A number, or `1000+`. */
  changes_count: Text,
  diff_refs: Schema.optional(Schema.NullOr(Schema.Struct({ head_sha: Text })))
})

const File = Schema.Struct({
  old_path: Schema.String,
  new_path: Schema.String,
  a_mode: Text,
  b_mode: Text,
  diff: Text,
  new_file: Flag,
  renamed_file: Flag,
  deleted_file: Flag,
  generated_file: Flag,
  collapsed: Flag,
  too_large: Flag
})

const Commit = Schema.Struct({
  id: Schema.String,
  /** Older servers leave this list empty. */
  parent_ids: Schema.optional(Schema.NullOr(Schema.Array(Schema.String))),
  message: Schema.String,
  author_name: Text,
  authored_date: Text
})

const Compared = Schema.Struct({ diffs: Schema.Array(File), compare_timeout: Flag })

const modeOf = (mode: string | null | undefined): string | undefined => (mode && mode !== "0" ? mode : undefined)

const fileOf = (file: typeof File.Type): PatchedFile => {
  const status = file.new_file ? "added" : file.deleted_file ? "deleted" : file.renamed_file ? "renamed" : "modified"
  // Older servers do not say whether they held lines back.
  const isComplete = file.collapsed === false && file.too_large === false
  return {
    path: file.new_path,
    oldPath: file.renamed_file ? file.old_path : undefined,
    status,
    oldMode: modeOf(file.a_mode),
    newMode: modeOf(file.b_mode),
    generated: file.generated_file || undefined,
    ...linesFrom(file.diff ?? "", isComplete && (status !== "modified" || file.a_mode !== file.b_mode))
  }
}

const projectOf = ({ project }: Pull): string => `projects/${encodeURIComponent(project)}`
export const mergeRequestPath = (pull: Pull): string => `${projectOf(pull)}/merge_requests/${pull.number}`

export const gitlab: ForgeApi = {
  hostVariable: "GITLAB_HOST",
  // Older servers answer 500 to more.
  pageSize: 30,
  summaryCall: (pull) => [mergeRequestPath(pull)],
  diffCall: (pull) => [`${mergeRequestPath(pull)}/raw_diffs`],
  filesPath: (pull) => `${mergeRequestPath(pull)}/diffs`,
  contentsCall: (pull, commit, path) => [
    `${projectOf(pull)}/repository/files/${encodeURIComponent(path)}/raw?ref=${encodeURIComponent(commit)}`
  ],
  commitsPath: (pull) => `${mergeRequestPath(pull)}/commits`,
  compareCall: (pull, from, to) => [
    `${projectOf(pull)}/repository/compare?${new URLSearchParams({ from, to, straight: "true" })}`
  ],
  listsNewestFirst: true,
  commits: (json) =>
    Either.map(Schema.decodeEither(Schema.parseJson(Schema.Array(Commit)))(json), (all) =>
      all.map(({ id, parent_ids, authored_date, author_name, message }) => ({
        id,
        parent: parent_ids?.[0],
        changeId: authored_date ?? undefined,
        author: author_name ?? "",
        message
      }))
    ),
  compared: (json) =>
    Either.map(Schema.decodeEither(Schema.parseJson(Compared))(json), ({ diffs, compare_timeout }) => ({
      files: diffs.map(fileOf),
      isCutShort: compare_timeout === true
    })),
  summary: (json) =>
    Either.map(Schema.decodeEither(Schema.parseJson(Request))(json), (request) => ({
      title: request.title,
      description: request.description ?? "",
      head: request.diff_refs?.head_sha ?? undefined,
      from: request.source_branch,
      into: request.target_branch,
      fileCount: request.changes_count ? Number.parseInt(request.changes_count, 10) : undefined,
      hasMore: request.changes_count?.endsWith("+") ?? false
    })),
  files: (json) => Either.map(Schema.decodeEither(Schema.parseJson(Schema.Array(File)))(json), (all) => all.map(fileOf))
}
