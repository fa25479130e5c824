import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { FetchFailed } from "../../../domain/errors/fetch.ts"

export interface Address {
  readonly address: string
  readonly scope: "loopback" | "private" | "public"
}

/** Gives the addresses of a URL's host, be it a name or an address itself. There is always at least one. */
export class NameLookup extends Context.Tag("NameLookup")<
  NameLookup,
  { readonly addressesOf: (hostname: string) => Effect.Effect<ReadonlyArray<Address>, FetchFailed> }
>() {
  static readonly layerSystem = Layer.succeed(NameLookup, {
    addressesOf: (hostname) =>
      Effect.tryPromise({
        try: async () => (await import("./web.lazy.ts")).lookUp(hostname),
        catch: () => new FetchFailed({ reason: `no address was found for ${hostname}` })
      })
  })
}
