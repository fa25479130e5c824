import { changesBetween } from "../../../domain/revisions/changes.ts"

// A worker: two long texts take seconds to compare.

export type Order = Parameters<typeof changesBetween>

addEventListener("message", ({ data }: MessageEvent<Order>) => postMessage(changesBetween(...data)))
