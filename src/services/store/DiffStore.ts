import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { SUBMODULE } from "../../domain/diff/gitOutput.ts"
import type { Side, SideText } from "../../domain/diff/model.ts"
import { isSecret } from "../../domain/diff/secretFiles.ts"
import { hunkLines, patched } from "../../domain/diff/sides.ts"
import {
  type Comparison,
  type FileChange,
  HUGE_BYTES,
  Snapshot,
  type StoredFile,
  snapshotText
} from "../../domain/diff/snapshot.ts"
import { schemaReason } from "../../domain/errors/reason.ts"
import { OutsideReview } from "../../domain/errors/review.ts"
import { Unreadable } from "../../domain/errors/target.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import type { Event } from "../../domain/review/events.ts"
import type { Review } from "../../domain/review/review.ts"
import type { Subject } from "../../domain/review/subject.ts"
import * as Schema from "../../domain/Schema.ts"
import { holdsPrivateKey } from "../../domain/targets/secrets.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { keepRecent } from "../../domain/text/recent.ts"
import { writeAtomically, writing } from "../files.ts"
import { remembered } from "../remembered.ts"
import { encoded } from "../vcs/git/byteStrings.ts"
import { type Checkout, Git } from "../vcs/git/Git.ts"
import { statIn } from "../vcs/git/untrackedFiles.ts"
import { ContentStore } from "./ContentStore.ts"

const MOST_HELD = 3

/** What an opening hands over that is never stored. */
interface Caller {
  readonly variables: Variables | undefined
  readonly readAt: number | undefined
  /** With their lines, since a piped patch cannot be read again. */
  readonly secrets: ReadonlyArray<FileChange>
}

interface Opening {
  readonly variables?: Variables | undefined
  readonly readAt?: number | undefined
  readonly comparison?: Comparison | undefined
}

/** The outer repository's commits do not hold such a file. */
const isInInnerRepository = (root: string, path: string): boolean =>
  [...path.matchAll(/\//g)].some(({ index }) => statIn(root, encoded(`${path.slice(0, index)}/.git`)))

/** A code review's snapshots, and the whole texts behind their files. */
export class DiffStore extends Effect.Service<DiffStore>()("DiffStore", {
  effect: Effect.gen(function* () {
    const contents = yield* ContentStore
    const git = yield* Git
    const held = new Map<string, Snapshot>()
    const fs = yield* FileSystem
    const callers = new Map<ReviewId, Caller>()
    let secretsKept = 0

    const hold = (id: ReviewId, hash: string, snapshot: Snapshot): Snapshot =>
      keepRecent(held, MOST_HELD, id + hash, snapshot)

    /** Stores a snapshot, and gives the event that makes it the review's, unless it is that already. */
    const put = Effect.fn(function* (id: ReviewId, snapshot: Snapshot, source: Subject["diff"], present?: string) {
      const hash = yield* contents.put(id, snapshotText(snapshot))
      hold(id, hash, snapshot)
      const { compared, notices } = snapshot
      const events: ReadonlyArray<Event> = [{ type: "compared", snapshot: hash, compared, notices, source }]
      return hash === present ? [] : events
    })

    const load = (id: ReviewId, hash: string) =>
      Effect.flatMap(contents.text(id, hash), (text) =>
        Effect.mapError(
          Schema.decode(Schema.parseJson(Snapshot))(text),
          (error) => new Unreadable({ path: contents.pathOf(id, hash), reason: schemaReason(error) })
        )
      )

    const get = Effect.fn(function* (id: ReviewId, hash: string) {
      return hold(id, hash, held.get(id + hash) ?? (yield* load(id, hash)))
    })

    /** The caller's variables are never stored. After a restart, git and the forges' programs get the server's own. */
    const variablesOf = (id: ReviewId): Variables => callers.get(id)?.variables ?? process.env

    const checkout = (id: ReviewId, root: string): Checkout => ({ root, variables: variablesOf(id) })

    const secretName = ({ version }: StoredFile): string => `${version}.secret`

    /** Stores the hunks of a secret that the person has asked for, so that comments on its lines keep their place. */
    const keepSecret = Effect.fn(function* (id: ReviewId, file: StoredFile, patch: string) {
      const path = contents.pathOf(id, secretName(file))
      yield* writing(path)(writeAtomically(fs, path, patch))
      secretsKept++
    })

    const keptSecret = (id: ReviewId, file: StoredFile): Effect.Effect<string | undefined> =>
      Effect.orElseSucceed(contents.text(id, secretName(file)), () => undefined)

    /** Nothing if it cannot be had, as when the repository has gone. */
    const oldSide = Effect.fn(function* (id: ReviewId, { repository }: Snapshot, file: StoredFile) {
      const { status, oldText, oldId = "", oldMode, patch, inside = "" } = file
      if (oldText !== undefined) return oldText
      if (status === "added" || status === "deleted" || oldMode === SUBMODULE) return hunkLines(patch, "old")
      if (repository === undefined || !/^[0-9a-f]+$/.test(oldId)) return undefined
      const blob = yield* Effect.option(
        git.bytes(checkout(id, join(repository, inside)), ["cat-file", "blob", oldId], { mostBytes: HUGE_BYTES })
      )
      // A binary file that was only renamed has no stub.
      return blob._tag === "Some" && (patch || !blob.value.includes(0)) ? blob.value.toString() : undefined
    })

    /** A file that is not in the diff, as the base has it. `null` if it has none, and nothing if that cannot be told. */
    const inBase = Effect.fn(
      function* (id: ReviewId, { repository, base }: Snapshot, path: string) {
        if (!repository || !base) return undefined
        const place = checkout(id, repository)
        const entry = yield* git.text(place, ["ls-tree", "-z", base, "--", `:(literal)${path}`])
        const [, blob] = /^\d+ blob (\w+)/.exec(entry) ?? []
        if (!blob) return entry === "" && !isInInnerRepository(repository, path) ? null : undefined
        const bytes = yield* git.bytes(place, ["cat-file", "blob", blob], { mostBytes: HUGE_BYTES })
        return bytes.includes(0) ? undefined : bytes.toString()
      },
      Effect.orElseSucceed(() => undefined)
    )

    // To git a lone carriage return ends no line, and line numbers have to be git's.
    const putText = (id: ReviewId, text: string) => contents.put(id, text.replaceAll("\r\n", "\n"))

    /** The same, with the hash of the text in the content store. */
    const storedInBase = yield* remembered(5000, (id: ReviewId, hash: string, path: string) =>
      Effect.gen(function* () {
        const text = yield* inBase(id, yield* get(id, hash), path)
        return typeof text === "string" ? yield* putText(id, text) : text
      })
    )

    const makeSide = Effect.fn(function* (id: ReviewId, hash: string, path: string, side: Side) {
      const snapshot = yield* get(id, hash)
      const listed = snapshot.files.find((other) => other.path === path)
      if (!listed) return undefined
      const patch = listed.secret ? yield* keptSecret(id, listed) : undefined
      const file = patch === undefined ? listed : { ...listed, patch, stub: undefined }
      const whole = file.stub && !file.patch ? undefined : yield* oldSide(id, snapshot, file)
      // A key far from the hunks would be stored with the context.
      const old = whole && !file.secret && holdsPrivateKey(whole) ? undefined : whole
      const text = old === undefined ? hunkLines(file.patch, side) : side === "old" ? old : patched(old, file.patch)
      return { hash: yield* putText(id, text), isWhole: old !== undefined }
    })

    const madeSide = yield* remembered(
      5000,
      (id: ReviewId, hash: string, path: string, side: Side, _secretsKept: number) => makeSide(id, hash, path, side)
    )

    /** Where the content store has one side of a file, as it was at a snapshot. Nothing if the file is not in it. */
    const storedSide = (id: ReviewId, hash: string, path: string, side: Side) =>
      Effect.suspend(() => madeSide(id, hash, path, side, secretsKept))

    const side = Effect.fn(function* (id: ReviewId, hash: string, path: string, which: Side) {
      const stored = (yield* storedSide(id, hash, path, which)) ?? (yield* new OutsideReview({ reference: path }))
      return { ...stored, text: yield* contents.text(id, stored.hash) } satisfies SideText
    })

    /** Whether any revision has had this file. */
    const hasShown = ({ id, diff }: Review, path: string) =>
      Effect.exists(diff ? [diff.snapshot, ...diff.earlier.toReversed()] : [], (hash) =>
        Effect.map(get(id, hash), ({ files }) => files.some((file) => file.path === path || file.oldPath === path))
      )

    const rememberCaller = (id: ReviewId, { variables, readAt, comparison }: Opening): void =>
      void (comparison && callers.set(id, { variables, readAt, secrets: comparison.files.filter(isSecret) }))

    const callerOf = (id: ReviewId): Caller | undefined => callers.get(id)

    return {
      put,
      putText,
      get,
      side,
      storedSide,
      oldSide,
      inBase,
      storedInBase,
      hasShown,
      checkout,
      rememberCaller,
      callerOf,
      variablesOf,
      keepSecret,
      keptSecret
    }
  })
}) {}
