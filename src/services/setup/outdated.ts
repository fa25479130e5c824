import { existsSync, readFileSync, realpathSync } from "node:fs"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { RECEIPT_FILE, Writer } from "../../domain/agents/setup/Receipt.ts"
import { WIRINGS } from "../../domain/agents/setup/wirings.ts"
import * as Schema from "../../domain/Schema.ts"
import { Environment } from "../Environment.ts"
import { findProgram } from "../findProgram.ts"
import { Installation } from "../Installation.ts"
import { folderOf } from "./AgentFolder.ts"

export const thisWriter: Effect.Effect<Writer, never, Installation | Path> = Effect.zipWith(
  Installation,
  Path,
  ({ build, folder }, { join }) => ({ build, node: process.execPath, script: join(folder, "plannotator.cjs") })
)

const receiptAt = Option.liftThrowable((file: string) =>
  Schema.decodeSync(Schema.parseJson(Schema.Struct({ writer: Schema.optional(Writer) })))(readFileSync(file, "utf8"))
)

/** The wirings that this installation should bring up to date. Most commands ask, so it only reads the receipts. */
export const outdatedWirings = Effect.gen(function* () {
  const [place, path, ours] = [yield* Environment, yield* Path, yield* thisWriter]

  /** A clone that is being tried, or a run by npx, takes over nobody's agents. */
  const isInstalled = (): boolean => {
    const onPath = findProgram("plannotator", place.variables)
    const isPackage = /[\\/]node_modules[\\/]/.test(ours.script)
    return !/[\\/]_npx[\\/]/.test(ours.script) && (isPackage || (!!onPath && realpathSync(onPath) === ours.script))
  }

  const replaces = (writer: Writer | undefined): boolean => {
    if (writer?.script === ours.script) return writer.build !== ours.build || !existsSync(writer.node)
    return (!writer || writer.build < ours.build || !existsSync(writer.script)) && isInstalled()
  }

  return WIRINGS.filter((wiring) => {
    const file = path.join(folderOf(wiring, place, path), RECEIPT_FILE)
    return existsSync(file) && Option.exists(receiptAt(file), ({ writer }) => replaces(writer))
  })
})
