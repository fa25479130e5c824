import { createHash } from "node:crypto"
import { readFile, realpath } from "node:fs/promises"
import { join, resolve } from "node:path"
import * as Effect from "effect/Effect"
import type { Side } from "../../../domain/diff/model.ts"
import { hunkLines } from "../../../domain/diff/sides.ts"
import type { FileChange } from "../../../domain/diff/snapshot.ts"
import { sha256 } from "../../files.ts"
import type { Checkout } from "../Vcs.ts"
import { encoded } from "./byteStrings.ts"
import * as git from "./runGit.ts"
import { statIn, unreadId } from "./untrackedFiles.ts"

const isBlobOf = (id: string, bytes: Buffer): boolean =>
  createHash(id.length > 40 ? "sha256" : "sha1")
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest("hex") === id

/** No link is followed. */
const fileUnder = (root: string, path: string, mostBytes: number, isWanted: (bytes: Buffer) => boolean) =>
  Effect.tryPromise(async () => {
    const location = join(await realpath(root), path)
    const stats = statIn(root, encoded(path))
    if (!stats?.isFile() || stats.size > mostBytes || (await realpath(location)) !== location) return undefined
    const bytes = await readFile(location)
    return isWanted(bytes) ? bytes : undefined
  }).pipe(Effect.orElseSucceed(() => undefined))

/** The working tree's file counts only while it is the one that the diff listed. Git LFS is never asked to fetch. */
export const sideBytes = Effect.fn("sideBytes")(
  function* (
    checkout: Checkout,
    { path, oldId, newId, patch, inside = "" }: FileChange,
    side: Side,
    mostBytes: number
  ) {
    const { root } = checkout
    const owner = inside ? { root: join(root, inside), variables: checkout.variables } : checkout
    const id = (side === "old" ? oldId : newId) ?? ""
    const [, large] = /^version https:\/\/git-lfs\S+\noid sha256:([\da-f]{64})$/m.exec(hunkLines(patch, side)) ?? []
    const isWanted = (bytes: Buffer): boolean =>
      large ? sha256(bytes) === large : isBlobOf(id, bytes) || unreadId(statIn(root, encoded(path))) === id
    const onDisk = side === "new" ? yield* fileUnder(root, path, mostBytes, isWanted) : undefined
    if (onDisk || !/^[\da-f]+$/.test(id)) return onDisk
    if (!large) return yield* git.bytes(owner, ["cat-file", "blob", id], { mostBytes })
    const folder = resolve(owner.root, (yield* git.text(owner, ["rev-parse", "--git-common-dir"])).trim())
    return yield* fileUnder(
      folder,
      `lfs/objects/${large.slice(0, 2)}/${large.slice(2, 4)}/${large}`,
      mostBytes,
      isWanted
    )
  },
  Effect.orElseSucceed(() => undefined)
)
