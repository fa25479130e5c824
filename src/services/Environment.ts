import * as Os from "node:os"
import { Path } from "@effect/platform/Path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Machine, Surroundings } from "../domain/machine/hostHomes.ts"

/** Where and how the caller runs. */
export class Environment extends Context.Tag("Environment")<Environment, Machine>() {
  static readonly layerProcess = Layer.sync(Environment, () => ({
    cwd: process.cwd(),
    home: Os.homedir(),
    platform: process.platform,
    variables: process.env
  }))
}

/** For plain functions that work out where a host keeps its files. */
export const surroundings: Effect.Effect<Surroundings, never, Environment | Path> = Effect.zipWith(
  Environment,
  Path,
  (environment, { resolve }) => ({ ...environment, resolve })
)
