import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { NewerFormat, ReviewDamaged, ReviewNotFound } from "../errors/review.ts"
import * as Schema from "../Schema.ts"
import { Header, LogRecord, STORE_FORMAT } from "./events.ts"
import { type Review, replay } from "./review.ts"

const lineOf = <A, I>(schema: Schema.Schema<A, I>) => Schema.decodeOption(Schema.parseJson(schema))
const readFormat = lineOf(Schema.Struct({ format: Schema.Number }))
const readHeader = lineOf(Header)
const readRecord = lineOf(LogRecord)

export const logLine = (value: Header | LogRecord): string => `${JSON.stringify(value)}\n`

/** A last line without its line feed was never confirmed to anyone, so it is no part of the log. */
export const intactLength = (log: Uint8Array): number => log.lastIndexOf(0x0a) + 1

export const formatOf = (log: string): number =>
  Option.getOrUndefined(readFormat(log.slice(0, log.indexOf("\n"))))?.format ?? 0

/** Each format only adds to the one before, so a log is raised to the present one by its header alone. */
export const inPresentFormat = (log: string): string =>
  log.replace(/^.*\n/, (header) => logLine({ ...JSON.parse(header), format: STORE_FORMAT }))

export const readLog = (
  id: string,
  path: string,
  log: string
): Either.Either<Review, ReviewNotFound | ReviewDamaged | NewerFormat> => {
  const [first, ...lines] = log.split("\n").slice(0, -1)
  if (first === undefined) return Either.left(new ReviewNotFound({ id }))
  const format = formatOf(log)
  if (format > STORE_FORMAT) return Either.left(new NewerFormat({ id, format }))
  const header = Option.getOrUndefined(readHeader(first))
  if (header?.id !== id) return Either.left(new ReviewDamaged({ id, path, line: 1 }))
  const records = lines.map((line) => readRecord(line))
  const damaged = records.findIndex(Option.isNone)
  if (damaged >= 0) return Either.left(new ReviewDamaged({ id, path, line: damaged + 2 }))
  return Either.fromNullable(replay(header, records.flatMap(Option.toArray)), () => new ReviewNotFound({ id }))
}
