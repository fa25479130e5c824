import * as Effect from "effect/Effect"
import { Receipt } from "../../domain/feedback/delivery.ts"
import * as Schema from "../../domain/Schema.ts"
import { PluginHost } from "./PluginHost.ts"

/** A turn that was about to be started, and how many on the same review the conversation held before it. */
const Offer = Schema.Struct({ receipt: Receipt, turnsBefore: Schema.Number })
type Offer = typeof Offer.Type

const Stored = Schema.Struct({ taken: Schema.Array(Schema.String), offers: Schema.optional(Schema.Array(Offer)) })
type Stored = typeof Stored.Type

const isStored = Schema.is(Stored)

const keyOf = ({ review }: Receipt, n: number): string => `${review}-${n}`

const otherThan = ({ review }: Receipt, offers: ReadonlyArray<Offer> = []): ReadonlyArray<Offer> =>
  offers.filter(({ receipt }) => receipt.review !== review)

/**
 * Which conversations have reviews, and which verdicts each has taken. The host's storage only carries this across a
 * restart, and the server's acknowledgements do most of that too, so a storage that fails holds up nothing.
 */
export class Memory extends Effect.Service<Memory>()("Memory", {
  effect: Effect.gen(function* () {
    const host = yield* PluginHost
    const known = new Map<string, Stored | undefined>()
    const inTurn = (yield* Effect.makeSemaphore(1)).withPermits(1)

    const recall = Effect.fn("Memory.recall")(function* (conversation: string) {
      const stored = yield* Effect.orElseSucceed(
        Effect.tryPromise(() => host.recall(conversation)),
        () => undefined
      )
      const here = known.get(conversation)
      // Another process may have had the conversation in the meantime.
      return isStored(stored) ? { ...stored, taken: [...new Set([...stored.taken, ...(here?.taken ?? [])])] } : here
    })

    const store = (conversation: string, stored: Stored | undefined) => {
      known.set(conversation, stored)
      return Effect.ignore(Effect.tryPromise(() => host.remember(conversation, stored)))
    }

    const change = (conversation: string, edit: (stored: Stored) => Stored) =>
      inTurn(Effect.flatMap(recall(conversation), (stored = { taken: [] }) => store(conversation, edit(stored))))

    return {
      hasReviews: (conversation: string) => Effect.map(recall(conversation), (stored) => stored !== undefined),
      noteReview: (conversation: string) => change(conversation, (stored) => stored),
      noteOffer: (conversation: string, offer: Offer) =>
        change(conversation, ({ taken, offers }) => ({ taken, offers: [...otherThan(offer.receipt, offers), offer] })),
      noteTaken: (conversation: string, receipt: Receipt) =>
        change(conversation, ({ taken, offers }) => ({
          taken: [...taken, ...receipt.verdicts.map((n) => keyOf(receipt, n))],
          offers: otherThan(receipt, offers)
        })),
      /** The turn on this review of which it was never recorded whether the conversation took it. */
      openOffer: (conversation: string, { review }: Receipt) =>
        Effect.map(recall(conversation), (stored) => stored?.offers?.find(({ receipt }) => receipt.review === review)),
      /** Those of the receipt's verdicts that the conversation already has. */
      alreadyTaken: (conversation: string, receipt: Receipt) =>
        Effect.map(recall(conversation), (stored) =>
          receipt.verdicts.filter((n) => stored?.taken.includes(keyOf(receipt, n)))
        ),
      forget: (conversation: string) => inTurn(Effect.suspend(() => store(conversation, undefined)))
    }
  })
}) {}
