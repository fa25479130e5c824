import { basename } from "node:path"
import * as Effect from "effect/Effect"
import type { Scope } from "../../../domain/diff/model.ts"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import { forShell, joined } from "../../../domain/text/text.ts"
import { Environment } from "../../Environment.ts"
import { informOf } from "../../HostNotifier.ts"
import { gitVariables } from "../../vcs/git/Git.ts"
import { GitDiffs } from "../../vcs/git/GitDiffs.ts"
import { GitHistory } from "../../vcs/git/GitHistory.ts"

/** Loads the changes in a working tree. */
export class WorktreeMaterial extends Effect.Service<WorktreeMaterial>()("WorktreeMaterial", {
  effect: Effect.gen(function* () {
    const history = yield* GitHistory
    const diffs = yield* GitDiffs
    const variables = gitVariables((yield* Environment).variables)

    /** `meanwhile` runs beside the diff, once the repository and its refs have been found. */
    const ofDirectory = Effect.fn(function* (directory: string, scope: Scope, meanwhile: Effect.Effect<void>) {
      const readAt = Date.now()
      const repository = yield* history.open({ root: directory, variables })
      const range = yield* history.rangeOf(repository, scope)
      const comparison = yield* Effect.zipRight(meanwhile, diffs.read(repository, range), { concurrent: true })
      const { root, branch } = repository
      const isEmpty = comparison.files.length === 0
      const notices = [
        ...comparison.notices,
        ...(isEmpty ? [`No changes in ${root}: ${comparison.compared}.`] : []),
        ...(isEmpty ? yield* history.dirtyWorktrees(repository) : []).map(
          (other) => `Another worktree has uncommitted changes: plannotator review ${forShell(other)}`
        )
      ]
      yield* informOf(notices)
      return {
        subject: {
          kind: "diff",
          title: joined(" ", [basename(root), `(${branch ?? "detached head"})`]),
          target: root,
          diff: { type: "git", root, ...scope }
        },
        identity: ["diff", root, branch ?? ""],
        contents: [],
        comparison,
        readAt,
        variables
      } satisfies Material as Material
    })

    return { ofDirectory }
  })
}) {}
