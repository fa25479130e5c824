import * as Either from "effect/Either"
import { NoMessage } from "../errors/message.ts"
import { TooLarge } from "../errors/target.ts"
import type { Material } from "../protocol/serverProtocol.ts"
import type { Content } from "../review/subject.ts"
import { MEGABYTE, maxMegabytes } from "../targets/fileTypes.ts"
import { withLineFeeds } from "../text/lines.ts"
import { plural } from "../text/text.ts"

const MOST_EARLIER = 25
const TITLE_LENGTH = 80
const MEGABYTES = maxMegabytes("markdown")

/** UTF-16 and CRLF each can double the bytes of a text that fits. */
export const MOST_ENCODED_MEGABYTES = MEGABYTES * 4

/** The first line that says something, without the marks that open it. */
export const firstLine = (text: string): string => {
  const line = text.split("\n").find((candidate) => /[\p{L}\p{N}]/u.test(candidate) && !candidate.startsWith("```"))
  const start = (line ?? text).trim().slice(0, TITLE_LENGTH * 4)
  const letters = [...start.replace(/^(?:(?:#+|[>*-])\s+)+|\*\*|`/g, "").replace(/\s+/g, " ")]
  return letters.length > TITLE_LENGTH ? `${letters.slice(0, TITLE_LENGTH - 1).join("")}…` : letters.join("")
}

const contentOf = (text: string, stepsBack: number): Content => ({
  path: stepsBack === 0 ? "Latest message" : `${plural(stepsBack, "message")} earlier`,
  title: firstLine(text),
  format: "markdown",
  onDisk: false,
  text
})

export const fits = ({ text }: Content): boolean => new TextEncoder().encode(text).length <= MEGABYTES * MEGABYTE

export const tooLarge = (path: string): TooLarge => new TooLarge({ path, megabytes: MEGABYTES })

/** A review of the agent's visible messages, given oldest first. It has no identity, so it is always a new one. */
export const materialOfMessages = (
  messages: ReadonlyArray<string>,
  source: "stdin" | "conversation"
): Either.Either<Material, NoMessage | TooLarge> => {
  const [latest, ...earlier] = messages
    .filter((message) => message.trim() !== "")
    .slice(-1 - MOST_EARLIER)
    .reverse()
    .map((message, stepsBack) => contentOf(withLineFeeds(message), stepsBack))
  if (!latest) return Either.left(new NoMessage({ source }))
  if (!fits(latest)) return Either.left(tooLarge("the latest message"))
  return Either.right({
    subject: { kind: "message", title: latest.title || latest.path },
    contents: [latest, ...earlier.filter(fits)]
  })
}
