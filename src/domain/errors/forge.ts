import * as Schema from "../Schema.ts"
import { joined, oneLine } from "../text/text.ts"
import { Tagged } from "./Tagged.ts"

export class InvalidPullUrl extends Tagged("InvalidPullUrl", { url: Schema.String }) {
  override get message(): string {
    return (
      `Invalid PR/MR URL: ${oneLine(this.url)}\n` +
      "Expected https://HOST/OWNER/REPO/pull/N or https://HOST/GROUP/PROJECT/-/merge_requests/N."
    )
  }
}

const DOWNLOADS = { gh: "https://cli.github.com", glab: "https://gitlab.com/gitlab-org/cli" }

export class ForgeFailed extends Tagged("ForgeFailed", {
  program: Schema.Literal("gh", "glab"),
  url: Schema.String,
  problem: Schema.Literal(
    "missing",
    "loggedOut",
    "loginLost",
    "notFound",
    "rateLimited",
    "refused",
    "unreachable",
    "badAnswer"
  ),
  /** What the program or the forge said. */
  said: Schema.String
}) {
  get advice(): string {
    const { program, url } = this
    const host = URL.parse(url)?.host ?? url
    return {
      missing: `\`${program}\` is not on the PATH. Install it from ${DOWNLOADS[program]}, or use --patch-file.`,
      loggedOut: `\`${program}\` is not logged in to ${host}. Run \`${program} auth login --hostname ${host}\`.`,
      loginLost: `the server has restarted, and keeps no login. Run \`plannotator review ${url}\` again.`,
      notFound: `it does not exist, or this account cannot see it. Check the URL and \`${program} auth status\`.`,
      rateLimited: `${host} is limiting this account's requests. Try again later.`,
      refused: `${host} refused the request.`,
      unreachable: `\`${program}\` got no answer from ${host}.`,
      badAnswer: `the answer from ${host} could not be read.`
    }[this.problem]
  }

  /** For the middle of another sentence. */
  get reason(): string {
    return `${this.advice.slice(0, -1)}${this.said && ` (${this.said})`}`
  }

  override get message(): string {
    return `Could not load ${this.url}: ${this.advice}${this.said && `\n  ${oneLine(this.said)}`}`
  }
}

/** What the forges' terse refusals mean. The first match counts. */
const MEANINGS: ReadonlyArray<readonly [RegExp, string]> = [
  [/pending review/i, "Submit or discard the review that you have begun there."],
  [/rate limit|HTTP 429/i, "Try again in a few minutes."],
  [/Reviewer not found/i, "Only a reviewer of the request can ask for changes."],
  [/HTTP 401/, "Either this account may not do that, or its login has expired."],
  [/HTTP 409/, "There has been a push since the commit that you reviewed."]
]

export class PostFailed extends Tagged("PostFailed", {
  host: Schema.String,
  problem: Schema.Literal("refused", "unplaced", "unclear", "unanswered", "changed", "unseen"),
  said: Schema.String
}) {
  override get message(): string {
    const { host, said } = this
    const meaning = MEANINGS.find(([words]) => words.test(said))?.[1]
    return {
      refused: joined(" ", [`${host} refused (${said}).`, meaning, "Your comments are kept."]),
      unplaced: `${host} could not place a comment (${said}). What was sent with it now goes into the review's body.`,
      unclear: `There was no clear answer from ${host} (${said}). Nothing that has arrived will be posted again.`,
      unanswered: "Nothing was posted, because an earlier post got no answer and may still arrive.",
      changed: "Nothing was posted, because a comment, the account or the commit has changed since the preview.",
      unseen: "This page does not show the request's latest changes yet. Look at those first."
    }[this.problem]
  }
}

export const forgeErrors = [InvalidPullUrl, ForgeFailed, PostFailed] as const
