import { randomUUID } from "node:crypto"
import * as Fs from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import * as NodePath from "@effect/platform-node/NodePath"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it, onTestFinished } from "vitest"
import { GATE } from "../../../../src/domain/review/request.ts"
import { documentAt } from "../../../../src/domain/review/review.ts"
import type { ReviewId } from "../../../../src/domain/text/ids.ts"
import { ReviewLayer } from "../../../../src/hosts/server/layer.ts"
import { DataDir } from "../../../../src/services/DataDir.ts"
import { Directory } from "../../../../src/services/Directory.ts"
import { diskLayer } from "../../../../src/services/diskLayer.ts"
import { sha256 } from "../../../../src/services/files.ts"
import { Deliveries } from "../../../../src/services/review/Deliveries.ts"
import { Intake } from "../../../../src/services/review/Intake.ts"
import { loadFolder } from "../../../../src/services/sources/documents/material.ts"
import { ReviewFiles } from "../../../../src/services/sources/documents/ReviewFiles.ts"
import { Sources } from "../../../../src/services/sources/Sources.ts"
import { Reviews } from "../../../../src/services/store/Reviews.ts"
import { click, stored } from "../../../layers/reviews.ts"
import { randomFrom } from "../../../support/random.ts"

const START = {
  "README.md": "# Start\n\n![Chart](art/chart.png)\n",
  "art/chart.png": "chart",
  "art/unused.png": "unused",
  "a.md": "First.\n",
  "deep/b.md": "Second.\n",
  "deep/c.yaml": "port: 80\n",
  "site/index.html": "<link rel=stylesheet href=style.css><script src=app.js></script>",
  "site/app.js": "price = 20\n",
  "site/style.css": "body { background: url(back.png) }\n",
  "site/back.png": "back"
}

/** A real folder, with the data directory inside it, and the server's services on both. */
const folderWith = (files: Record<string, string>) => {
  const root = Fs.realpathSync(Fs.mkdtempSync(join(tmpdir(), "pn-")))
  onTestFinished(() => Fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }))
  const write = (name: string, text: string): void => {
    Fs.mkdirSync(dirname(join(root, name)), { recursive: true })
    Fs.writeFileSync(join(root, name), text)
  }
  for (const [name, text] of Object.entries(files)) write(name, text)
  const server = ReviewLayer.pipe(
    Layer.provideMerge(
      Layer.mergeAll(Layer.succeed(DataDir, join(root, "data")), diskLayer, NodePath.layer, Directory.layerNode)
    )
  )
  const open = Effect.gen(function* () {
    const material = yield* loadFolder(root, { markdownExtensions: [], convertHtml: false })
    const request = { id: randomUUID(), mode: GATE, collector: "wait", prompts: {}, hostNames: [] } as const
    return (yield* (yield* Intake).open({ ...material, request })).id
  })
  /** Each run is a new server. */
  const run = <A, E>(work: Effect.Effect<A, E, Layer.Layer.Success<typeof server>>) =>
    Effect.runPromise(Effect.provide(work, server))
  return { root, write, open, run }
}

/** Until then, writing the same bytes again counts as a change. The fingerprints are a review's second record. */
const untilSurveyed = (id: ReviewId) =>
  Effect.flatMap(Reviews, ({ watch }) =>
    watch(
      () => true,
      Effect.map(stored(id), ({ sequence }) => sequence > 1 || undefined)
    )
  )

const passes = (id: ReviewId) => Effect.isSuccess(click(id, "approved"))
const holds = (id: ReviewId) =>
  Effect.isSuccess(Effect.flatMap(Deliveries, (deliveries) => deliveries.answer({ id, seconds: 0 })))

it.each(Array.from({ length: 8 }, (_, seed) => seed))("passes only the disk that was shown: seed %i", async (seed) => {
  const { below } = randomFrom(seed + 1)
  const { root, write, open, run } = folderWith(START)
  const disk = new Map(Object.entries(START).filter(([name]) => name !== "art/unused.png"))
  /** What the person was offered, brought up to date only by what the review has told them. */
  const shown = new Map(disk)
  const pick = (names: ReadonlyArray<string>): string => names[below(names.length)] ?? "a.md"
  const loose = () => [...disk.keys()].filter((name) => /^(?!README).*\.(md|yaml)$/.test(name))
  const differing = () => [...new Set([...disk.keys(), ...shown.keys()])].filter((n) => disk.get(n) !== shown.get(n))
  let serial = 0

  const put = (name: string, text: string | undefined): void => {
    if (text === undefined) Fs.rmSync(join(root, name), { force: true })
    else write(name, text)
    if (text === undefined) disk.delete(name)
    else disk.set(name, text)
  }
  const change = (): void => {
    const name = pick([...disk.keys()])
    const { mtime } = Fs.statSync(join(root, name))
    const other = pick(loose())
    const moves = [
      () => put(name, `${disk.get(name)}\n${++serial}\n`),
      // The same size and the same time of writing, as after `cp -p`.
      () => {
        put(name, `${disk.get(name)?.slice(0, -1)}${disk.get(name)?.endsWith(">") ? "> " : ++serial % 10}`)
        Fs.utimesSync(join(root, name), mtime, mtime)
      },
      () => put(`new/${++serial}.md`, `New ${serial}.\n`),
      () => put(other, undefined),
      () => put(other, `No longer text \0${++serial}`),
      () => {
        put(other.replace(/\w+(?=\.)/, `moved${++serial}`), disk.get(other) ?? "Back.\n")
        put(other, undefined)
      },
      // These change nothing that was offered.
      () => put(name, disk.get(name)),
      () => write(pick(["art/unused.png", "notes.py", "data/server.json"]), String(++serial))
    ]
    moves[below(moves.length)]?.()
  }

  const id = await run(Effect.tap(open, untilSurveyed))
  let told = 0
  const learn = Effect.gen(function* () {
    const review = yield* stored(id)
    const named = review.fileChanges.slice(told).flatMap(({ path, from }) => [path, from])
    told = review.fileChanges.length
    for (const name of differing()) {
      const [path, text] = [join(root, name), disk.get(name)]
      // A text counts as shown only if it replaced another, and so was marked.
      const isMarked =
        documentAt(review, path)?.hash === sha256(text ?? "") &&
        review.texts.filter((past) => past.path === path).length > 1
      if (!named.includes(path) && !isMarked) continue
      if (text === undefined) shown.delete(name)
      else shown.set(name, text)
    }
  })
  const openOne = Effect.flatMap(ReviewFiles, (files) => Effect.ignore(files.include(id, join(root, pick(loose())))))
  const takings = [
    Effect.flatMap(Sources, (sources) => sources.catchUp(id, "full")),
    open,
    Effect.map(passes(id), (passed) => expect(passed, String(differing())).toBe(false))
  ]

  for (let life = 0; life < 2; life++)
    await run(
      Effect.gen(function* () {
        for (let step = 0; step < 6; step++) {
          for (let count = below(4); count > 0; count--) change()
          if (below(2) === 0) yield* Effect.zipRight(openOne, learn)
          const offered = yield* stored(id)
          const announced = yield* (yield* Sources).of(offered).changes(offered, "notice")
          expect(announced.length > 0, JSON.stringify([announced, differing()])).toBe(differing().length > 0)
          if (announced.length === 0 || below(3) === 0) continue
          yield* Effect.zipRight(takings[below(takings.length)] ?? Effect.void, learn)
          expect(differing()).toEqual([])
        }
      })
    )

  await run(
    Effect.gen(function* () {
      if (differing().length > 0) expect(yield* Effect.zipLeft(passes(id), learn)).toBe(false)
      expect([yield* passes(id), differing()]).toEqual([true, []])
      for (let step = 0; step < 3; step++) {
        change()
        yield* openOne
        expect(yield* holds(id), String(differing())).toBe(differing().length === 0)
      }
    })
  )
})

const MANY = Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`part${n % 3}/${n}.md`, `Note ${n}.\n`]))

it.each([
  ["nothing", []],
  ["an edit", ["edited"]],
  ["an addition", ["added"]],
  ["a removal", ["removed"]],
  ["a folder moved into place", Array(40).fill("edited")]
])("finds %s made before a large folder's fingerprints were taken", async (made, expected) => {
  const spare = Object.entries(MANY).flatMap(([name, text]) =>
    name.startsWith("part2") ? [[`dist/${name}`, `${text}!`]] : []
  )
  const { root, write, open, run } = folderWith({ ...MANY, ...Object.fromEntries(spare) })
  const id = await run(open)
  // The clock of file times is coarser than ours.
  const opened = Date.now()
  do write("probe", "")
  while (Fs.statSync(join(root, "probe")).ctimeMs < opened + 1)
  if (made === "an edit") write("part1/100.md", "Note 200.\n")
  if (made === "an addition") write("part1/new.md", "")
  if (made === "a removal") Fs.rmSync(join(root, "part1/100.md"))
  if (made === "a folder moved into place") {
    Fs.rmSync(join(root, "part2"), { recursive: true })
    Fs.renameSync(join(root, "dist/part2"), join(root, "part2"))
  }
  const [passed, review] = await run(Effect.all([passes(id), stored(id)]))
  expect([passed, review.fileChanges.map(({ what }) => what)]).toEqual([expected.length === 0, expected])
})
