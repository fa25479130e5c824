import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodePath from "@effect/platform-node/NodePath"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { DiffType, Side } from "../../src/domain/diff/model.ts"
import { snapshotOf } from "../../src/domain/diff/snapshot.ts"
import type { Input } from "../../src/domain/protocol/serverProtocol.ts"
import { ReviewLayer } from "../../src/hosts/server/layer.ts"
import { DataDir } from "../../src/services/DataDir.ts"
import { Directory } from "../../src/services/Directory.ts"
import { sha256 } from "../../src/services/files.ts"
import { DiffTexts } from "../../src/services/sources/diff/DiffTexts.ts"
import { Callers } from "../../src/services/store/Callers.ts"
import { DiffStore } from "../../src/services/store/DiffStore.ts"
import { ReviewStore } from "../../src/services/store/ReviewStore.ts"
import { Vcs } from "../../src/services/vcs/Vcs.ts"
import type { Sandbox } from "../support/sandbox.ts"

interface Options {
  base?: string
  /** From the sandbox's root. */
  folder?: string
  variables?: Record<string, string>
}

/** What a review of a real repository shows, without the start-up of a command and a server. */
export const shown = async (
  box: Sandbox,
  diffType: DiffType = "since-base",
  { base, folder = ".", variables }: Options = {}
) => {
  const layer = ReviewLayer.pipe(
    Layer.provide(
      Layer.mergeAll(NodeFileSystem.layer, NodePath.layer, Directory.layerNode, Layer.succeed(DataDir, box.dataDir))
    )
  )
  const run = <A, E>(work: Effect.Effect<A, E, Layer.Layer.Success<typeof layer>>) =>
    Effect.runPromise(Effect.provide(work, layer))

  const environment = { PATH: process.env.PATH, HOME: box.home, ...variables }
  const snapshot = await run(
    Effect.gen(function* () {
      const { compare } = yield* (yield* Vcs).open({
        root: `${box.root}/${folder}`,
        variables: environment
      })
      return snapshotOf(yield* (yield* compare({ diffType, base })).read, sha256)
    })
  )

  /** The old and the new text of each file. */
  const texts = (): Promise<Record<string, Array<string>>> =>
    run(
      Effect.gen(function* () {
        const sides = yield* DiffTexts
        const id = yield* (yield* ReviewStore).reserveId
        ;(yield* Callers).remember(id, { variables: environment } as Input<"open">)
        const hash = yield* (yield* DiffStore).put(id, snapshot)
        const text = (path: string, side: Side) => Effect.map(sides.side(id, hash, path, side), (found) => found.text)
        const entries = yield* Effect.forEach(snapshot.files, ({ path }) =>
          Effect.map(Effect.all([text(path, "old"), text(path, "new")]), (sides) => [path, sides])
        )
        return Object.fromEntries(entries)
      })
    )

  return {
    ...snapshot,
    texts,
    listed: snapshot.files.map(({ status, path }) => `${status} ${path}`),
    byPath: Object.fromEntries(snapshot.files.map((file) => [file.path, file]))
  }
}
