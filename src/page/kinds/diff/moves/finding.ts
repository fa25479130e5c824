import type { FilePatch } from "../../../../domain/diff/changedLines.ts"
import { type MovedLines, movedLinesByPath } from "../../../../domain/diff/movedLines.ts"
import type { Move } from "../../../../domain/diff/moves.ts"
import { inWorker } from "../../../rendering/inWorker.ts"
import type { DiffFile } from "../DiffFile.ts"
import { untilSlow } from "../pace.ts"
import workerUrl from "./moves.worker.ts?url"

const MOST_FILES = 1000
const MOST_LINES = 100_000
const FILES_AT_A_TIME = 100
const MOST_SECONDS = 20

const run = inWorker<ReadonlyArray<FilePatch>, ReadonlyArray<Move>>(workerUrl, "Moves were not found.", MOST_SECONDS)

let queue: Promise<unknown> = Promise.resolve()

const withinLimits = (files: ReadonlyArray<DiffFile>): ReadonlyArray<DiffFile> => {
  let lines = 0
  return files.slice(0, MOST_FILES).filter(({ change }) => {
    lines += change.additions + change.deletions
    return lines <= MOST_LINES
  })
}

/** Fetches the files a batch at a time, so that what the reader asks for is never far behind. */
export const findMoves = async (
  all: ReadonlyArray<DiffFile>,
  signal: AbortSignal
): Promise<Map<string, MovedLines>> => {
  const files = withinLimits(all)
  const patches: Array<FilePatch> = []
  for (let at = 0; at < files.length; at += FILES_AT_A_TIME) {
    await untilSlow()
    signal.throwIfAborted()
    const batch = files.slice(at, at + FILES_AT_A_TIME).map(async (file) => {
      const { path, status } = file.change
      return { path, patch: await file.readPatch(), isCopy: status === "copied" }
    })
    patches.push(...(await Promise.all(batch)))
  }
  const moves = queue.then(() => run(patches))
  queue = moves.catch(() => {})
  return movedLinesByPath(await moves)
}
