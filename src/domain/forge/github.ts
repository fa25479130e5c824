import * as Either from "effect/Either"
import type { PatchedFile } from "../diff/patch.ts"
import * as Schema from "../Schema.ts"
import { type ForgeApi, linesFrom } from "./api.ts"
import type { Pull } from "./pull.ts"

const Branch = Schema.Struct({ sha: Schema.String, ref: Schema.String })
const Request = Schema.Struct({
  title: Schema.String,
  body: Schema.optional(Schema.NullOr(Schema.String)),
  base: Branch,
  head: Branch,
  changed_files: Schema.Number,
  additions: Schema.Number,
  deletions: Schema.Number
})

const File = Schema.Struct({
  filename: Schema.String,
  previous_filename: Schema.optional(Schema.String),
  status: Schema.String,
  sha: Schema.optional(Schema.NullOr(Schema.String)),
  additions: Schema.Number,
  deletions: Schema.Number,
  patch: Schema.optional(Schema.NullOr(Schema.String))
})

const Commit = Schema.Struct({
  sha: Schema.String,
  parents: Schema.optional(Schema.Array(Schema.Struct({ sha: Schema.String }))),
  commit: Schema.Struct({
    message: Schema.String,
    author: Schema.optional(Schema.NullOr(Schema.partial(Schema.Struct({ name: Schema.String, date: Schema.String }))))
  })
})

const MOST_COMPARED_FILES = 300

const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
const STATUSES: Readonly<Record<string, PatchedFile["status"]>> = {
  added: "added",
  removed: "deleted",
  renamed: "renamed",
  copied: "copied"
}

const fileOf = (file: typeof File.Type): PatchedFile => ({
  path: file.filename,
  oldPath: file.previous_filename,
  status: STATUSES[file.status] ?? "modified",
  objects: file.sha ?? undefined,
  // Zero counts prove nothing: rows late in a large page have them too.
  ...linesFrom(file.patch ?? "", file.sha === EMPTY_BLOB && file.status === "added"),
  additions: file.additions,
  deletions: file.deletions
})

export const pullPath = ({ project, number }: Pull): string => `repos/${project}/pulls/${number}`

export const github: ForgeApi = {
  hostVariable: "GH_HOST",
  pageSize: 100,
  summaryCall: (pull) => [pullPath(pull)],
  diffCall: (pull) => [pullPath(pull), "-H", "Accept: application/vnd.github.diff"],
  filesPath: (pull) => `${pullPath(pull)}/files`,
  contentsCall: ({ project }, commit, path) => [
    `repos/${project}/contents/${path.split("/").map(encodeURIComponent).join("/")}?ref=${encodeURIComponent(commit)}`,
    "-H",
    "Accept: application/vnd.github.raw"
  ],
  commitsPath: (pull) => `${pullPath(pull)}/commits`,
  compareCall: ({ project }, from, to) => [
    `repos/${project}/compare/${[from, to].map(encodeURIComponent).join("...")}`
  ],
  listsNewestFirst: false,
  commits: (json) =>
    Either.map(Schema.decodeEither(Schema.parseJson(Schema.Array(Commit)))(json), (all) =>
      all.map(({ sha, parents, commit: { author, message } }) => ({
        id: sha,
        parent: parents?.[0]?.sha,
        changeId: author?.date,
        author: author?.name ?? "",
        message
      }))
    ),
  compared: (json) =>
    Either.map(
      Schema.decodeEither(Schema.parseJson(Schema.Struct({ files: Schema.Array(File) })))(json),
      ({ files }) => ({
        files: files.map(fileOf),
        isCutShort: files.length >= MOST_COMPARED_FILES
      })
    ),
  summary: (json) =>
    Either.map(
      Schema.decodeEither(Schema.parseJson(Request))(json),
      ({ title, body, base, head, changed_files, additions, deletions }) => ({
        title,
        description: body ?? "",
        head: head.sha,
        from: head.ref,
        into: base.ref,
        fileCount: changed_files,
        lineCount: additions + deletions,
        hasMore: false
      })
    ),
  files: (json) => Either.map(Schema.decodeEither(Schema.parseJson(Schema.Array(File)))(json), (all) => all.map(fileOf))
}
