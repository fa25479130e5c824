import * as Effect from "effect/Effect"
import * as Schema from "../Schema.ts"
import { NoAnswerer, SecretSelected } from "./ask.ts"
import { diffErrors } from "./diff.ts"
import { FetchFailed, NotChecked } from "./fetch.ts"
import { NotWritten } from "./fix.ts"
import { forgeErrors } from "./forge.ts"
import { gateErrors } from "./gate.ts"
import { NotLive } from "./liveApp.ts"
import { NoMessage } from "./message.ts"
import { patchErrors } from "./patch.ts"
import { BadHookEvent, NoPlan, PlanNotRead } from "./plan.ts"
import { pluginErrors } from "./plugin.ts"
import { reviewErrors } from "./review.ts"
import { serverErrors, Unexpected } from "./server.ts"
import { TailscaleFailed } from "./tailscale.ts"
import { targetErrors } from "./target.ts"
import { threadErrors } from "./thread.ts"
import { usageErrors } from "./usage.ts"

export const FAILURE_CLASSES = [
  ...usageErrors,
  ...targetErrors,
  FetchFailed,
  NotChecked,
  NotLive,
  NotWritten,
  NoMessage,
  BadHookEvent,
  NoPlan,
  PlanNotRead,
  NoAnswerer,
  SecretSelected,
  TailscaleFailed,
  ...patchErrors,
  ...forgeErrors,
  ...diffErrors,
  ...gateErrors,
  ...pluginErrors,
  ...reviewErrors,
  ...threadErrors,
  ...serverErrors
] as const

/** The one error channel. Every host maps this union. */
export type Failure = InstanceType<(typeof FAILURE_CLASSES)[number]>

const schemaOf = (Class: (typeof FAILURE_CLASSES)[number]) =>
  Schema.transform(Schema.Struct({ _tag: Schema.Literal(Class.tag), ...Class.fields }), Schema.instanceOf(Class), {
    strict: false,
    decode: (facts) => Reflect.construct(Class, [facts]),
    encode: (failure) => failure
  })

/** How a failure crosses processes. It is made on first use, since most commands meet none. */
export const Failure = Schema.suspend(() => Schema.Union(...FAILURE_CLASSES.map(schemaOf))) as Schema.Schema<
  Failure,
  unknown
>

export const defectsAsFailures = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E | Unexpected, R> =>
  Effect.catchAllDefect(effect, (defect) => new Unexpected({ reason: String(defect) }))
