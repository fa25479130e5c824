import * as Effect from "effect/Effect"
import type { TextAnchor } from "../../domain/review/comment.ts"
import {
  advanced,
  type Cursor,
  mayBeRestored,
  outsetOf,
  replacementsOf,
  restored,
  withoutFile
} from "../../domain/revisions/cursor.ts"
import type { Fate } from "../../domain/revisions/follower.ts"
import type { Lineage } from "../../domain/revisions/lineage.ts"
import type { Span } from "../../domain/text/lines.ts"
import type { IndexedText } from "../../domain/text/place.ts"
import { sha256 } from "../files.ts"
import type { Checkpoint, ReviewCheckpoints } from "../store/Checkpoints.ts"
import { work } from "../work/work.ts"

/**
 * An anchor goes through each version from `first` on, and then takes one more step, in which text that has been put
 * back is looked for. `routes` has a name for the way up to each step's end, by the step's index.
 */
interface Journey {
  readonly first: number
  readonly routes: ReadonlyArray<string>
  readonly outset: ReturnType<typeof outsetOf>
}

const journeyOf = (anchor: TextAnchor, lineage: Lineage): Journey => {
  const { versions, present } = lineage
  const own = versions.findLastIndex(({ hash }) => hash === anchor.hash)
  const first = own >= 0 ? own + 1 : Math.max(0, versions.length - 1)
  const outset = outsetOf(anchor, lineage)
  const steps = [...versions.map(({ hash, revision, origin, isWhole }) => [hash, revision, origin, isWhole]), present]
  let route = JSON.stringify([outset, replacementsOf(anchor, lineage)])
  const routes = steps.map((step, index) => {
    if (index < first) return ""
    route = sha256(route + JSON.stringify(step)).slice(0, 32)
    return route
  })
  return { first, routes, outset }
}

interface Traveller {
  readonly name: string
  readonly journey: Journey
  cursor: Cursor
  /** The index of its next step. */
  next: number
}

const checkpointOf = ({ text, span, origins, changedIn, isLost, vacancy }: Cursor, route: string): Checkpoint => ({
  route,
  hash: text.hash,
  span: spanOf(span),
  origins,
  changedIn,
  isLost,
  vacancy
})

const spanOf = ({ start, end }: Span): Span => ({ start, end })

/**
 * Carries anchors of one file from text to text, so that small edits add up and text that comes back is found again.
 * Each starts from its latest checkpoint. All take each step together, since aligning two texts is the costly part.
 */
export const carry = Effect.fn("carrying.carry")(function* <E>(
  anchors: ReadonlyArray<TextAnchor>,
  lineage: Lineage,
  textOf: (hash: string) => Effect.Effect<IndexedText, E>,
  checkpoints: ReviewCheckpoints
) {
  const { versions, present } = lineage
  const journeys = new Map<string, Journey>()
  const travellers: Array<Traveller> = []
  for (const anchor of anchors) {
    const party = `${anchor.hash} ${anchor.side} ${anchor.earlierThan}`
    const journey = journeys.get(party) ?? journeyOf(anchor, lineage)
    journeys.set(party, journey)
    const name = `${party} ${anchor.start} ${anchor.end} ${anchor.path}`
    const stepOf = ({ route }: Checkpoint): number => journey.routes.lastIndexOf(route)
    const [latest] = checkpoints
      .of(name)
      .filter((checkpoint) => stepOf(checkpoint) >= 0)
      .sort((a, b) => stepOf(b) - stepOf(a))
    const { hash, span, origins, changedIn, isLost, vacancy } = latest ?? {
      ...journey.outset,
      hash: anchor.hash,
      span: anchor,
      vacancy: undefined
    }
    const place = vacancy && { ...vacancy, quote: vacancy.quote }
    const cursor = { anchor, text: yield* textOf(hash), span, origins, changedIn, isLost, vacancy: place }
    const next = latest ? stepOf(latest) + 1 : journey.first
    if (latest && next < versions.length) checkpoints.add(name, latest)
    travellers.push({ name, journey, cursor, next })
  }

  const arrive = (traveller: Traveller, step: number, cursor: Cursor): void => {
    Object.assign(traveller, { cursor, next: step + 1 })
    checkpoints.add(traveller.name, checkpointOf(cursor, traveller.journey.routes[step] as string))
  }

  /** Takes a step into `text`, with one alignment for each text that ranges are followed `from`. */
  const stepInto = Effect.fnUntraced(function* (
    step: number,
    due: ReadonlyArray<Traveller>,
    text: IndexedText,
    from: (cursor: Cursor) => readonly [hash: string, span: Span],
    onward: (cursor: Cursor, fate: Fate) => Cursor
  ) {
    const starts = due.map((traveller) => [traveller, ...from(traveller.cursor)] as const)
    for (const hash of new Set(starts.map(([, start]) => start))) {
      const group = starts.filter(([, start]) => start === hash)
      const spans = group.map(([, , span]) => spanOf(span))
      const fates =
        hash === text.hash
          ? spans.map((span): Fate => ({ found: { ...span, state: "exact" }, vacancy: undefined }))
          : yield* work("follow", (yield* textOf(hash)).text, text.text, spans)
      for (const [at, [traveller]] of group.entries())
        arrive(traveller, step, onward(traveller.cursor, fates[at] as Fate))
    }
  })

  for (const [step, version] of versions.entries()) {
    const due = travellers.filter(({ next }) => next === step)
    if (version.hash === null) for (const one of due) arrive(one, step, withoutFile(one.cursor, version))
    else if (due.length > 0) {
      const text = yield* textOf(version.hash)
      yield* stepInto(
        step,
        due,
        text,
        (cursor) => [cursor.text.hash, cursor.span],
        (cursor, fate) => advanced(cursor, lineage, version, text, fate)
      )
    }
  }
  const last = versions.at(-1)
  const astray = travellers.filter(({ next, cursor }) => next === versions.length && mayBeRestored(cursor))
  if (last && present && astray.length > 0) {
    const text = yield* textOf(present)
    yield* stepInto(
      versions.length,
      astray,
      text,
      ({ anchor }) => [anchor.hash, anchor],
      (cursor, fate) => restored(cursor, last, text, fate)
    )
  }
  return travellers.map(({ cursor }) => cursor)
})
