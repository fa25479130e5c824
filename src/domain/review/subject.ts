import { DiffOrigin } from "../diff/model.ts"
import * as Schema from "../Schema.ts"
import { FORMATS } from "../targets/fileTypes.ts"
import { Hash } from "../text/ids.ts"

/** An absolute path, a URL, or the paths of a list. */
export const Target = Schema.Union(Schema.String, Schema.Array(Schema.String))
export type Target = typeof Target.Type

/** What a review is about. */
export const Subject = Schema.Struct({
  /** Each has its row in `subjectKinds.ts`. */
  kind: Schema.Literal("file", "list", "folder", "url", "app", "message", "diff", "plan"),
  title: Schema.String,
  target: Schema.optional(Target),
  /** Where a code review's changes come from. */
  diff: Schema.optional(DiffOrigin),
  /** The folder of a repository to which a code review's page starts filtered, with its last `/`. */
  filter: Schema.optional(Schema.String),
  /** In a code review: more extensions of files that can be shown rendered. */
  markdownExtensions: Schema.optional(Schema.Array(Schema.String)),
  /** For a plan or a message: the real path of the folder in which the agent works. Its repository is the project. */
  project: Schema.optional(Schema.String),
  /** How a URL was fetched. `needsCaller` if it took a login, a key or a proxy, none of which is stored. */
  fetched: Schema.optional(Schema.Struct({ throughJina: Schema.Boolean, needsCaller: Schema.Boolean })),
  /** How to read files that the page asks for later. Absent when the review has no files. */
  files: Schema.optional(
    Schema.Struct({
      /** The real path of the folder that was opened, if one was. */
      folder: Schema.optional(Schema.String),
      /** Real paths under which the files that a document refers to may be served. */
      roots: Schema.Array(Schema.String),
      markdownExtensions: Schema.Array(Schema.String),
      convertHtml: Schema.Boolean
    })
  )
})
export type Subject = typeof Subject.Type

const documentFields = {
  /** Names the document within its review. For a file it is the real path. */
  path: Schema.String,
  /** What it is about, where the path does not say: a message's first line. */
  title: Schema.optional(Schema.String),
  format: Schema.Literal(...FORMATS),
  onDisk: Schema.Boolean,
  /** The path that was typed, if it leads here through a link. It is read again from there. */
  openedAs: Schema.optional(Schema.String),
  /** Present for a style or a script that is shown because it changed: the page that uses it. */
  assetOf: Schema.optional(Schema.String),
  /** What the relative links and images of a fetched document lead from. */
  baseUrl: Schema.optional(Schema.String),
  /** Present if the text was converted from HTML. For a file, it is the hash of that HTML. */
  convertedFrom: Schema.optional(Hash)
}

/**
 * A document with its text: no byte order mark, and `\n` for every line end. A picture's text is the name under which
 * its bytes are stored, so it changes when they do.
 */
export const Content = Schema.Struct({ ...documentFields, text: Schema.String, base64: Schema.optional(Schema.String) })
export type Content = typeof Content.Type

/** A document whose text is in the store. */
export const Document = Schema.Struct({ ...documentFields, hash: Hash })
export type Document = typeof Document.Type
