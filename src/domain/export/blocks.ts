import * as Schema from "../Schema.ts"

/** A part of an export. Every text in it is plain, so each format decides alone how to keep it so. */
export type Block =
  | { readonly type: "heading"; readonly level: 1 | 2 | 3; readonly text: string }
  /** One fact a line. */
  | { readonly type: "facts"; readonly text: string }
  | { readonly type: "code"; readonly text: string }
  /** Who speaks next. */
  | { readonly type: "speaker"; readonly text: string }
  /** What somebody wrote, which is Markdown. */
  | { readonly type: "words"; readonly text: string }
  /** The text is its name in the review's store. */
  | { readonly type: "picture"; readonly text: string }

export const ExportFormat = Schema.Literal("markdown", "html")
export type ExportFormat = typeof ExportFormat.Type
