import * as Effect from "effect/Effect"
import { pullChanges } from "./pullChanges.ts"
import { withWholeFiles } from "./pullContents.ts"
import { makePullWatch } from "./pullWatch.ts"

/** Pull requests on GitHub and GitLab, through `gh` and `glab`. What differs between the two is in `domain/forge`. */
export class Forge extends Effect.Service<Forge>()("Forge", {
  sync: () => ({ changes: pullChanges, withWholeFiles, readAgain: makePullWatch() })
}) {}
