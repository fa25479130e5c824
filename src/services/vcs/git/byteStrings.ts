import { isUtf8 } from "node:buffer"
import { octal } from "../../../domain/diff/gitOutput.ts"

// Git's names and contents need not be UTF-8, so they are handled with one character for each byte.

export const toBytes = (text: string): Buffer => Buffer.from(text, "latin1")
export const encoded = (text: string): string => Buffer.from(text).toString("latin1")
// Most text is ASCII, and then needs no copy.
const isAscii = (text: string): boolean => !/[\x80-\xff]/.test(text)
export const isDecodable = (text: string): boolean => isAscii(text) || isUtf8(toBytes(text))
export const decoded = (text: string): string => (isAscii(text) ? text : toBytes(text).toString())

/** Bytes that are not UTF-8 are spelled out, so that two such names stay apart. */
export const nameOf = (path: string): string =>
  isDecodable(path) ? decoded(path) : path.replace(/[\x80-\xff]/g, octal)
