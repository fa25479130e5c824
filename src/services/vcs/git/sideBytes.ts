import { createHash } from "node:crypto"
import { readFile, realpath } from "node:fs/promises"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type { Side } from "../../../domain/diff/model.ts"
import type { FileChange } from "../../../domain/diff/snapshot.ts"
import type { Checkout } from "../Vcs.ts"
import { encoded } from "./byteStrings.ts"
import * as git from "./runGit.ts"
import { statIn, unreadId } from "./untrackedFiles.ts"

const isBlobOf = (id: string, bytes: Buffer): boolean =>
  createHash(id.length > 40 ? "sha256" : "sha1")
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest("hex") === id

/** The working tree's file, if it is still the one that the diff listed. No link is followed. */
const onDisk = async (root: string, path: string, id: string, mostBytes: number): Promise<Buffer | undefined> => {
  const location = join(await realpath(root), path)
  const stats = statIn(root, encoded(path))
  if (!stats?.isFile() || stats.size > mostBytes || (await realpath(location)) !== location) return undefined
  const bytes = await readFile(location)
  return isBlobOf(id, bytes) || unreadId(statIn(root, encoded(path))) === id ? bytes : undefined
}

export const sideBytes = (
  checkout: Checkout,
  { path, oldId, newId, inside = "" }: FileChange,
  side: Side,
  mostBytes: number
): Effect.Effect<Buffer | undefined> =>
  Effect.gen(function* () {
    const id = (side === "old" ? oldId : newId) ?? ""
    const found =
      side === "new" && (yield* Effect.promise(() => onDisk(checkout.root, path, id, mostBytes).catch(() => undefined)))
    if (found || !/^[\da-f]+$/.test(id)) return found || undefined
    const owner = { ...checkout, root: join(checkout.root, inside) }
    return yield* Effect.orElseSucceed(git.bytes(owner, ["cat-file", "blob", id], { mostBytes }), () => undefined)
  })
