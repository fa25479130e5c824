import * as Effect from "effect/Effect"
import type { Article } from "../../../domain/targets/jina.ts"
import { makeThread } from "../../work/threads.ts"

const SECONDS = 30

export const NO_TEXT = "the page has no text in its HTML; it may need scripts to show any"

interface Conversion {
  readonly html: string
  /** Given for a fetched page, of which only the main content is kept. A person's own file is kept whole. */
  readonly url?: string
}

const thread = makeThread()

/** HTML as Markdown, or why not. Even a short page can take long, so it always runs in a thread, which can be stopped. */
export const convertHtml = ({ html, url }: Conversion): Effect.Effect<Article, string> =>
  thread.run("convert", [html, url]).pipe(
    Effect.mapError((error) => `its HTML could not be converted: ${error.message}`),
    Effect.filterOrFail(
      ({ markdown }) => markdown !== "",
      () => NO_TEXT
    ),
    Effect.interruptible,
    Effect.timeoutFail({ duration: SECONDS * 1000, onTimeout: () => `converting its HTML took over ${SECONDS} s` }),
    thread.inTurn
  )
