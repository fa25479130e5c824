import * as Either from "effect/Either"
import { NoPlan } from "../../errors/plan.ts"
import type { TooLarge } from "../../errors/target.ts"
import type { Material } from "../../protocol/serverProtocol.ts"
import { PLAN_IDENTITY } from "../../review/lifecycle.ts"
import type { Conversation } from "../../review/request.ts"
import type { Content } from "../../review/subject.ts"
import { withLineFeeds } from "../../text/lines.ts"
import { firstLine, fits, tooLarge } from "../agentMessages.ts"

export interface Plan {
  readonly text: string
  /** Where the agent keeps it. */
  readonly file?: string | undefined
  /** The agent goes on with what that file holds, so an approval must cover the file and not the submitted text. */
  readonly isInFile?: boolean | undefined
  readonly conversation?: Conversation | undefined
}

const NO_OTHER_FILES = { roots: [], markdownExtensions: [], convertHtml: false }

/** A conversation has one plan under review, whatever its title or its file. */
export const materialOfPlan = (
  { text, file, isInFile = false, conversation }: Plan,
  source: NoPlan["source"]
): Either.Either<Material, NoPlan | TooLarge> => {
  const content: Content = {
    path: "Plan",
    format: "markdown",
    onDisk: isInFile,
    openedAs: isInFile ? file : undefined,
    text: withLineFeeds(text).replace(/^\uFEFF/, "")
  }
  if (content.text.trim() === "") return Either.left(new NoPlan({ source }))
  if (!fits(content)) return Either.left(tooLarge("the plan"))
  return Either.right({
    subject: { kind: "plan", title: firstLine(content.text), target: file, ...(isInFile && { files: NO_OTHER_FILES }) },
    identity: conversation && PLAN_IDENTITY,
    contents: [content]
  })
}
