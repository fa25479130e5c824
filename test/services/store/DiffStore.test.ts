import { FileSystem } from "@effect/platform/FileSystem"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { MOST_SOURCES, Pieces } from "../../../src/domain/diff/pieces.ts"
import { snapshotOf, snapshotText } from "../../../src/domain/diff/snapshot.ts"
import { sha256 } from "../../../src/services/files.ts"
import { ContentStore } from "../../../src/services/store/ContentStore.ts"
import { DiffStore } from "../../../src/services/store/DiffStore.ts"
import { afterRestart, onServer, open } from "../../layers/reviews.ts"

/** Each file's lines hold characters of every width, and what the stored text is cut at. */
const diffOf = (edits: ReadonlyArray<number>) => {
  const files = edits.map((edit, file) => ({
    path: `src/${file}.ts`,
    status: "modified" as const,
    patch: `@@ -1 +1,21 @@\n-old\n+${edit}\n${`+é 漢 🙂 ,{"path":${file}} ,{\n`.repeat(20)}`
  }))
  return snapshotOf({ compared: "Changes", notices: [], files }, sha256)
}

const read = (...of: Parameters<DiffStore["get"]>) => Effect.flatMap(DiffStore, ({ get }) => get(...of))

it.effect("stores a small round in little room, and reads any round whole from a bounded number of texts", () =>
  Effect.gen(function* () {
    const [fs, contents, store, { id }] = yield* Effect.all([FileSystem, ContentStore, DiffStore, open()])
    const sizeOf = (name: string) => Effect.map(contents.bytes(id, name), ({ length }) => length)
    const stored = Effect.flatMap(fs.readDirectory(contents.pathOf(id, "")), Effect.forEach(sizeOf)).pipe(
      Effect.map((sizes) => sizes.reduce((sum, size) => sum + size, 0))
    )
    const edits = Array<number>(200).fill(0)
    const hashes = [yield* store.put(id, diffOf(edits))]
    const whole = yield* stored
    for (let round = 1; round <= 40; round++) {
      const before = yield* stored
      const isLarge = round % 25 === 5
      if (isLarge) edits.fill(round, 20, 120)
      else if (round % 7 === 0) edits.pop()
      else edits[(round * 37) % edits.length] = round
      const hash = yield* store.put(id, diffOf(edits), hashes.at(-1))
      hashes.push(hash)
      expect(hash).toBe(sha256(snapshotText(diffOf(edits))))
      if (!isLarge) expect((yield* stored) - before).toBeLessThan(whole / 15)
      const pieces = yield* contents.json(Pieces, id, `${hash}.pieces`)
      expect(new Set(pieces.map((piece) => piece.hash)).size).toBeLessThanOrEqual(MOST_SOURCES + 1)
    }
    const again = yield* afterRestart(Effect.forEach(hashes, (hash) => read(id, hash)))
    expect(again.map((snapshot) => sha256(snapshotText(snapshot)))).toEqual(hashes)

    const before = yield* stored
    yield* store.put(id, diffOf(Array(200).fill(0)), hashes.at(-1))
    expect(yield* stored).toBe(before)
  }).pipe(onServer())
)

it.effect.each(["missing", "cut short", "unrelated"])("stores a round that reads back, after one that is %s", (state) =>
  Effect.gen(function* () {
    const [fs, contents, store, { id }] = yield* Effect.all([FileSystem, ContentStore, DiffStore, open()])
    const earlier = yield* store.put(id, diffOf(state === "unrelated" ? [7] : [1, 2, 3]))
    const file = contents.pathOf(id, earlier)
    if (state === "missing") yield* fs.remove(file)
    if (state === "cut short") yield* fs.writeFileString(file, (yield* fs.readFileString(file)).slice(0, 1000))
    const hash = yield* store.put(id, diffOf([1, 2, 4]), earlier)
    expect(sha256(snapshotText(yield* afterRestart(read(id, hash))))).toBe(hash)
  }).pipe(onServer())
)
