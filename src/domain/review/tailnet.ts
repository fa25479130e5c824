import * as Schema from "../Schema.ts"
import { WEEK_MILLIS } from "./lifecycle.ts"
import { currentVerdict, type Review, requestsOf } from "./review.ts"

/** How long publishing may take. */
export const TAILSCALE_SECONDS = 20

/** Clear of 443, 8443 and 10000, the ports that Funnel can use. */
const FIRST_PORT = 19443

const NEXT_ROUND_MILLIS = 30 * 60 * 1000
/** For the page to learn that its verdict was stored and collected. */
const LAST_WORD_MILLIS = 5000

const Keyed = Schema.optional(Schema.Record({ key: Schema.String, value: Schema.Unknown }))

/** `TCP` is keyed by port, and the others by `name:port`. */
const Served = Schema.Struct({ TCP: Keyed, Web: Keyed, AllowFunnel: Keyed })

/** What we read of `tailscale serve status --json`. Each command that runs without `--bg` is under `Foreground`. */
export const ServeStatus = Schema.NullOr(
  Schema.Struct({ ...Served.fields, Foreground: Schema.optional(Schema.Record({ key: Schema.String, value: Served })) })
)
export type ServeStatus = typeof ServeStatus.Type

const sessionsIn = (status: ServeStatus) => Object.values(status?.Foreground ?? {})

/** A port that no setting names. One that merely allows Funnel would put us on the internet. */
export const freePort = (status: ServeStatus, preferred: number = FIRST_PORT): number => {
  const taken = [status ?? {}, ...sessionsIn(status)]
    .flatMap(({ TCP, Web, AllowFunnel }: typeof Served.Type) => Object.keys({ ...TCP, ...Web, ...AllowFunnel }))
    .map((key) => Number(key.split(":").at(-1)))
  let port = preferred
  while (taken.includes(port)) port++
  return port
}

export const servedOrigin = (status: ServeStatus, port: number): string | undefined => {
  const host = sessionsIn(status)
    .flatMap(({ Web }) => Object.keys(Web ?? {}))
    .find((key) => key.endsWith(`:${port}`))
  return host && `https://${host}`
}

/** Until when a review needs the tailnet. After feedback, the open tab waits for the next round. */
export const publishedUntil = (review: Review): number => {
  if (!requestsOf(review).some(({ onTailnet }) => onTailnet)) return 0
  const verdict = currentVerdict(review)
  if (!verdict) return review.updatedAt + WEEK_MILLIS
  const awaitsRound = verdict.decision === "annotated" && verdict.comments.length > 0
  return review.updatedAt + (awaitsRound ? NEXT_ROUND_MILLIS : LAST_WORD_MILLIS)
}
