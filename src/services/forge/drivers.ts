import { createHash } from "node:crypto"
import type { Conversation } from "../../domain/forge/conversation.ts"
import { githubWrites } from "../../domain/forge/githubWrites.ts"
import { gitlabWrites } from "../../domain/forge/gitlabWrites.ts"
import type { Pull } from "../../domain/forge/pull.ts"
import type { Post, Write } from "../../domain/forge/writes.ts"
import { githubConversation } from "./githubConversation.ts"
import { gitlabConversation } from "./gitlabConversation.ts"

interface Driver {
  readonly conversation: typeof githubConversation
  readonly writes: (pull: Pull, post: Post, conversation: Conversation) => ReadonlyArray<Write>
}

const sha1 = (text: string): string => createHash("sha1").update(text).digest("hex")

/** How each forge's threads are read and written. */
export const DRIVERS: Record<Pull["program"], Driver> = {
  gh: { conversation: githubConversation, writes: githubWrites },
  glab: { conversation: gitlabConversation, writes: (...given) => gitlabWrites(...given, sha1) }
}
