import type { HomeEntry } from "./homeEntry.ts"

type Queued = Pick<HomeEntry, "id" | "turn" | "since">

/** What waits goes longest first, and what is done goes latest first. */
export const inTurn = <Entry extends Queued>(entries: Iterable<Entry>, turn: Entry["turn"]): ReadonlyArray<Entry> =>
  [...entries]
    .filter((entry) => entry.turn === turn)
    .sort((a, b) => (a.since - b.since) * (turn === "done" ? -1 : 1) || (a.id < b.id ? -1 : 1))
