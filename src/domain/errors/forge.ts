import * as Schema from "../Schema.ts"
import { oneLine } from "../text/text.ts"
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
  problem: Schema.Literal("missing", "loggedOut", "notFound", "rateLimited", "refused", "unreachable", "badAnswer"),
  /** What the program or the forge said. */
  said: Schema.String
}) {
  get advice(): string {
    const { program, url } = this
    const host = URL.parse(url)?.host ?? url
    return {
      missing: `\`${program}\` is not on the PATH. Install it from ${DOWNLOADS[program]}, or use --patch-file.`,
      loggedOut: `\`${program}\` is not logged in to ${host}. Run \`${program} auth login --hostname ${host}\`.`,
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

export const forgeErrors = [InvalidPullUrl, ForgeFailed] as const
