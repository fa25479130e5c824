import * as Effect from "effect/Effect"
import type { Conversation } from "../../domain/forge/conversation.ts"
import type { Pull } from "../../domain/forge/pull.ts"
import type { Post } from "../../domain/forge/writes.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import { tellForge } from "./forgeProgram.ts"
import { pullChanges, pullChangesBetween } from "./pullChanges.ts"
import { withWholeFiles } from "./pullContents.ts"
import { makePullWatch } from "./pullWatch.ts"

const driverOf = ({ program }: Pull) => Effect.promise(async () => (await import("./drivers.ts")).DRIVERS[program])

/** Pull requests on GitHub and GitLab, through `gh` and `glab`. What differs between the two is in `domain/forge`. */
export class Forge extends Effect.Service<Forge>()("Forge", {
  sync: () => ({
    changes: pullChanges,
    changesBetween: pullChangesBetween,
    withWholeFiles,
    readAgain: makePullWatch(),
    /** The threads, and who this account is. `commit` is the one under review. */
    conversation: (pull: Pull, variables: Variables, commit: string) =>
      Effect.flatMap(driverOf(pull), (driver) => driver.conversation(pull, variables, commit)),
    /** The requests that make a post, in order. */
    writesFor: (pull: Pull, post: Post, conversation: Conversation) =>
      Effect.map(driverOf(pull), (driver) => driver.writes(pull, post, conversation)),
    write: tellForge
  })
}) {}
