import * as Schema from "../../Schema.ts"

/** Lies in the agent's folder, so that it moves with what it describes. Its paths are relative to that folder. */
export const RECEIPT_FILE = "plannotator-receipt.json"

/** What it takes to undo an addition to the byte. It holds nothing that the person wrote. */
const Undo = Schema.Struct({
  /** How many keys of the path were there before. */
  depth: Schema.Number,
  /** The white space that stood between a pair of empty brackets. */
  blank: Schema.optional(Schema.String),
  /** What was put at the end of the file to give the addition a place. */
  appended: Schema.optional(Schema.String)
})
export type Undo = typeof Undo.Type

const Added = Schema.Struct({
  file: Schema.String,
  isNewFile: Schema.Boolean,
  path: Schema.NonEmptyArray(Schema.String),
  as: Schema.Literal("item", "value"),
  value: Schema.Unknown,
  undo: Undo
})
export type Added = typeof Added.Type

/** The installation that wrote a wiring. */
export const Writer = Schema.Struct({ build: Schema.Number, node: Schema.String, script: Schema.String })
export type Writer = typeof Writer.Type

/** What `setup` has done for one agent. Nothing else is ever replaced or removed. */
export const Receipt = Schema.Struct({
  format: Schema.Literal(1),
  /** The hash of each file as it was written. */
  files: Schema.Record({ key: Schema.String, value: Schema.String }),
  folders: Schema.Array(Schema.String),
  entries: Schema.Array(Added),
  /** The paths of the settings that it wanted, also where the person had their own. */
  settings: Schema.optional(Schema.Array(Schema.Array(Schema.String))),
  writer: Schema.optional(Writer)
})
export type Receipt = typeof Receipt.Type

export const NO_RECEIPT: Receipt = { format: 1, files: {}, folders: [], entries: [] }
