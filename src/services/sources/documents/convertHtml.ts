import * as Effect from "effect/Effect"
import type { Article } from "../../../domain/targets/jina.ts"

const SECONDS = 30

export const NO_TEXT = "the page has no text in its HTML; it may need scripts to show any"

export interface Conversion {
  readonly html: string
  /** Given for a fetched page, of which only the main content is kept. A person's own file is kept whole. */
  readonly url?: string
}

/** HTML as Markdown, or why not. It runs in a thread of its own, so that no page can hold up the server. */
export const convertHtml = (conversion: Conversion): Effect.Effect<Article, string> =>
  Effect.acquireUseRelease(
    Effect.map(
      Effect.promise(() => import("node:worker_threads")),
      ({ Worker }) => new Worker(new URL("htmlWorker.lazy.cjs", import.meta.url), { workerData: conversion })
    ),
    (worker) =>
      Effect.async<Article, string>((resume) => {
        worker.once("message", (article: Article) => resume(Effect.succeed(article)))
        worker.once("error", (error) => resume(Effect.fail(`its HTML could not be converted: ${error.message}`)))
      }),
    (worker) => Effect.promise(() => worker.terminate())
  ).pipe(
    Effect.filterOrFail(
      ({ markdown }) => markdown !== "",
      () => NO_TEXT
    ),
    Effect.interruptible,
    Effect.timeoutFail({ duration: SECONDS * 1000, onTimeout: () => `converting its HTML took over ${SECONDS} s` })
  )
