import { FileSystem } from "@effect/platform/FileSystem"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import type { TextAnchor } from "../../../src/domain/review/comment.ts"
import { placeOf } from "../../../src/domain/revisions/cursor.ts"
import type { Lineage, Version } from "../../../src/domain/revisions/lineage.ts"
import type { ReviewId } from "../../../src/domain/text/ids.ts"
import { lineStarts } from "../../../src/domain/text/lines.ts"
import { sha256 } from "../../../src/services/files.ts"
import { carry } from "../../../src/services/review/carrying.ts"
import { Checkpoints } from "../../../src/services/store/Checkpoints.ts"
import { generatedRevision } from "../../domain/revisions/edits.ts"
import { afterRestart, onServer, open } from "../../layers/reviews.ts"
import { randomFrom } from "../../support/random.ts"

const texts = new Map<string, string>()
const hashOf = (text: string): string => {
  texts.set(sha256(text), text)
  return sha256(text)
}

/** Places anchors as a server that has just started would, or with no `id` by replaying every version. */
const placed = Effect.fn(function* (anchors: ReadonlyArray<TextAnchor>, lineage: Lineage, id?: ReviewId) {
  const read = new Set<string>()
  const textOf = (hash: string) => {
    read.add(hash)
    return Effect.succeed({ hash, text: texts.get(hash), lineStarts: lineStarts(texts.get(hash)) })
  }
  const cursors = yield* id
    ? afterRestart(
        Effect.flatMap(Checkpoints, ({ using }) => using(id, (kept) => carry(anchors, lineage, textOf, kept)))
      )
    : carry(anchors, lineage, textOf, { of: () => [], add: () => {} })
  return { places: cursors.map((cursor) => placeOf(cursor, lineage)), read }
})

const lineageOf = (versions: ReadonlyArray<Version>): Lineage => ({
  path: "a",
  versions,
  present: versions.at(-1).hash
})

const versionOf = (hash: string | null, revision: number, origin = "") => ({ hash, revision, origin, isWhole: true })

const anchorIn = (hash: string, start: number, length: number): TextAnchor => {
  const quote = texts.get(hash).slice(start, start + length)
  return { type: "text", path: "a", hash, start, end: start + quote.length, quote }
}

it.effect.each([1, 2, 3, 4, 5, 6, 7, 8])("checkpoints give the places that a replay gives, seed %i", (seed) =>
  Effect.gen(function* () {
    const { id } = yield* open()
    const { below } = randomFrom(seed)
    let text = generatedRevision(seed, 8, 0, 0).before
    const versions: Array<Version> = [versionOf(hashOf(text), 1)]
    const anchors: Array<TextAnchor> = []
    for (let revision = 2; revision < 20; revision++) {
      const known = versions.filter(({ hash }) => hash !== null)
      const { hash } = known[below(3) ? known.length - 1 : below(known.length)]
      const past = [{ side: "old" as const }, { earlierThan: revision - below(2) }][below(8)]
      anchors.push({ ...anchorIn(hash, below(texts.get(hash).length - 1), 1 + below(80)), ...past })

      const [at, from] = [below(text.length), below(text.length)]
      const edited = text.slice(0, at) + text.slice(from, from + below(40)) + text.slice(at + below(60))
      text = below(5) ? edited : texts.get(known[below(known.length)].hash)
      const next = versionOf(below(10) ? hashOf(text) : null, revision, below(6) ? "" : "index")
      // What is on disk is placed in without being taken in, and some revisions are never looked at.
      const lineage = lineageOf([...versions, next])
      if (below(4)) versions.push(next)
      if (below(4) === 0) continue
      expect((yield* placed(anchors, lineage, id)).places).toEqual((yield* placed(anchors, lineage)).places)
    }
  }).pipe(onServer())
)

it.effect("reads no text that an anchor has passed, unless the checkpoints are damaged", () =>
  Effect.gen(function* () {
    const { id } = yield* open()
    const version = (n: number) => versionOf(hashOf(`Try ${n} times.\n\nThe ledger moves on Monday.\n`), n)
    const versions = [1, 2, 3, 4, 5].map(version)
    const anchors = [anchorIn(versions[0].hash, 18, 6)]
    const readFor = (...more: Array<Version>) =>
      Effect.map(placed(anchors, lineageOf([...versions, ...more]), id), ({ read }) => read.size)

    expect([yield* readFor(), yield* readFor()]).toEqual([5, 1])
    for (const onDisk of [6, 7, 8, 9, 10]) expect(yield* readFor(version(onDisk))).toBe(2)
    yield* (yield* FileSystem).writeFileString(`/data/reviews/${id}/checkpoints.json`, "[[")
    expect([yield* readFor(), yield* readFor()]).toEqual([5, 1])
  }).pipe(onServer())
)
