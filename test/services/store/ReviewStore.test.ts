import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { ReviewStore } from "../../../src/services/store/ReviewStore.ts"
import { Reviews } from "../../../src/services/store/Reviews.ts"
import { Disk } from "../../layers/memoryFileSystem.ts"
import { afterRestart, comment, onServer, open, stored } from "../../layers/reviews.ts"

const logOf = (id) => `/data/reviews/${id}/log.jsonl`
const bodiesIn = (id) => Effect.map(stored(id), ({ threads }) => threads.map(({ body }) => body))

it.effect("a last record that is cut at any byte is dropped, and the next one is kept", () =>
  Effect.gen(function* () {
    const disk = yield* Disk
    const { id } = yield* open()
    yield* comment(id, "Whole")
    const intact = disk.statSync(logOf(id)).size
    yield* comment(id, "Torn 설계")
    const log = disk.readFileSync(logOf(id))
    const store = yield* ReviewStore
    for (let length = intact; length < log.length; length++) {
      disk.writeFileSync(logOf(id), log.slice(0, length))
      const { threads } = yield* store.load(id)
      expect(threads).toMatchObject([{ body: "Whole" }])
      yield* store.append(id, {
        at: 1,
        events: [{ type: "saved", comment: { key: "k", kind: "general", body: "Later" } }]
      })
      expect((yield* store.load(id)).threads).toMatchObject([{ body: "Whole" }, { body: "Later" }])
    }
    disk.writeFileSync(logOf(id), log.slice(0, Buffer.from(log).indexOf("설") + 1))
    yield* afterRestart(comment(id, "Later"))
    expect(yield* afterRestart(bodiesIn(id))).toEqual(["Whole", "Later"])
  }).pipe(onServer())
)

it.effect.each([
  [(log) => log.replace('"saved"', '"s?ved"'), { _tag: "ReviewDamaged", line: 3 }],
  [(log) => `garbage${log}`, { _tag: "ReviewDamaged", line: 1 }],
  [(log) => `${log.replace(/"format":\d+/, '"format":99')}a record of the future`, { _tag: "NewerFormat", format: 99 }]
])("a log that cannot be read is left as it is and blocks no other: %#", ([spoil, failure]) =>
  Effect.gen(function* () {
    const disk = yield* Disk
    const [spoilt, sound] = [yield* open(), yield* open({}, ["/project/other.md"])]
    yield* comment(spoilt.id, "Kept")
    const log = spoil(disk.readFileSync(logOf(spoilt.id), "utf8"))
    disk.writeFileSync(logOf(spoilt.id), log)

    expect(yield* afterRestart(Effect.flip(comment(spoilt.id, "More")))).toMatchObject(failure)
    expect(yield* afterRestart(Effect.flatMap(Reviews, ({ all }) => all))).toMatchObject({
      reviews: [{ id: sound.id }],
      unreadable: [failure]
    })
    expect(disk.readFileSync(logOf(spoilt.id), "utf8")).toBe(log)
  }).pipe(onServer({ "/project/other.md": "Other\n" }))
)

it.effect("a review whose first write was cut short is opened anew", () =>
  Effect.gen(function* () {
    const { id } = yield* open()
    ;(yield* Disk).truncateSync(logOf(id), 120)
    expect(yield* afterRestart(open())).toMatchObject({ id: expect.not.stringMatching(id), notices: [] })
  }).pipe(onServer())
)

it.effect("comments saved together all arrive, each with a number of its own", () =>
  Effect.gen(function* () {
    const { id } = yield* open()
    yield* Effect.forEach([..."abcdef"], (body) => comment(id, body), { concurrency: "unbounded" })
    const { threads } = yield* afterRestart(stored(id))
    expect(threads.map(({ n }) => n)).toEqual([1, 2, 3, 4, 5, 6])
  }).pipe(onServer())
)
