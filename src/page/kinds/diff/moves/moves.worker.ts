import type { FilePatch } from "../../../../domain/diff/changedLines.ts"
import { movesIn } from "../../../../domain/diff/moves.ts"

addEventListener("message", ({ data }: MessageEvent<ReadonlyArray<FilePatch>>) => postMessage(movesIn(data)))
