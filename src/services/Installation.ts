import type { ChildProcess } from "node:child_process"
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"

// Filled in by scripts/build.mjs.
declare const BUILD_TIME: number
declare const VERSION: string
// Passed in by scripts/launcher.cjs.
declare const SPARE_SERVER: ChildProcess | undefined

/** The build that is running. */
export class Installation extends Context.Tag("Installation")<
  Installation,
  {
    readonly folder: string
    readonly build: number
    readonly version: string
    /** A server process that `hosts/cli/headStart.ts` has begun to load. */
    readonly spareServer?: ChildProcess | undefined
  }
>() {
  static readonly layerBundle = Layer.sync(Installation, () => ({
    folder: __dirname,
    build: BUILD_TIME,
    version: VERSION,
    spareServer: SPARE_SERVER
  }))
}
