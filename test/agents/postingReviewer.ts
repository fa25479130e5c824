import { withoutMarks } from "../../src/domain/forge/conversation.ts"
import type { Preview } from "../../src/domain/forge/preview.ts"
import type { PullVerdict } from "../../src/domain/review/posts.ts"
import { codeReviewer } from "../support/codeReviewer.ts"
import { mockForge, type Program, type Request, URLS } from "./mockForge.ts"
import { ACCOUNT } from "./mockTalk.ts"

export const PATH = "src/cart.ts"
export const NEW = "one\ntwo\nthree\nlet FOUR = 4\nFIVE\nsix\nseven\neight\nNINE\nten\n"
const HUNKS = "@@ -3,4 +3,4 @@\n three\n-four\n-five\n+let FOUR = 4\n+FIVE\n six\n@@ -9 +9 @@\n-nine\n+NINE\n"
export const CART = {
  diff: `diff --git a/${PATH} b/${PATH}\n--- a/${PATH}\n+++ b/${PATH}\n${HUNKS}`,
  contents: { [PATH]: NEW }
}

/** Someone who reviews `CART` on a mock forge, through the program at `path`, and can post to it. */
export const postingReviewer = async (
  program: Program,
  path: string,
  more: Partial<Request> = {},
  url = URLS[program]
) => {
  const forge = await mockForge(program, path, { ...CART, ...more })
  const reviewer = await codeReviewer(forge.box, [url, "--no-wait"])
  const preview = () =>
    reviewer.call("previewPost", { revision: reviewer.view.revision, snapshot: reviewer.view.diff?.snapshot })
  const post = ({ account, commit, offers }: Preview, verdict: PullVerdict = "comment", repeats?: number) =>
    reviewer.call("post", { account, commit, verdict, repeats, offers: offers.filter(({ choice }) => choice === "on") })
  const on = async (quote: string) => {
    const { text, hash } = await reviewer.side(PATH)
    const start = text.indexOf(quote)
    return { type: "text", path: PATH, side: "new", hash, start, end: start + quote.length, quote } as const
  }
  /** What this account has on the forge, as `place: text`. */
  const posted = () =>
    forge.talk.threads.flatMap(({ path, side, startLine, line, comments }) =>
      comments
        .filter(({ author, body }) => author === ACCOUNT && withoutMarks(body))
        .map(({ body }) => {
          const place = line ? `${side ?? "new"} ${startLine ?? line}-${line}` : path ? "file" : "body"
          return `${place}: ${withoutMarks(body)}`
        })
    )
  return { ...forge, reviewer, preview, post, on, posted }
}
