import * as Effect from "effect/Effect"
import { pullAt, pullName, variablesFor } from "../../../domain/forge/pull.ts"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import { oneLine } from "../../../domain/text/text.ts"
import { Environment } from "../../Environment.ts"
import { pullChanges } from "../../forge/pullChanges.ts"
import { withWholeFiles } from "../../forge/pullContents.ts"
import { inform, informOf } from "../../HostNotifier.ts"

/** Loads a pull or merge request through `gh` or `glab`. No checkout is read or changed. */
export class PullMaterial extends Effect.Service<PullMaterial>()("PullMaterial", {
  effect: Effect.gen(function* () {
    const environment = yield* Environment

    const ofUrl = Effect.fn(function* (url: string, { wholeFiles }: { readonly wholeFiles: boolean }) {
      const pull = yield* pullAt(url)
      const variables = variablesFor(pull, environment.variables)
      const name = pullName(pull)
      yield* inform(`  Loading ${name} through ${pull.program}`)
      const { title, hunks } = yield* pullChanges(pull, variables)
      const comparison = wholeFiles ? yield* withWholeFiles(pull, variables, hunks) : hunks
      yield* informOf(comparison.notices)
      return {
        subject: {
          kind: "diff",
          title: oneLine(`${title} (${name})`),
          target: pull.url,
          diff: { type: "pull", url: pull.url, hunksOnly: !wholeFiles || undefined }
        },
        // Both forges ignore the case of a project's path.
        identity: ["pull", pull.host, name.toLowerCase()],
        contents: [],
        comparison,
        variables
      } satisfies Material as Material
    })

    return { ofUrl }
  })
}) {}
