import { computed, signal } from "@preact/signals"
import type { HomeBoot, HomeCall, HomeNews, HomePayload, HomeResults } from "../../domain/protocol/homeProtocol.ts"
import type { HomeEntry } from "../../domain/review/homeEntry.ts"
import { inTurn } from "../../domain/review/queue.ts"
import { noteThatServerAnswers, post } from "../state/call.ts"
import { notifyOfTurn } from "../state/notifications.ts"
import { listenToServer } from "../state/socket.ts"

/** A new review usually opens a tab of its own, and then needs no notification. */
const TAB_OPENING_MILLIS = 2000

const boot: HomeBoot = JSON.parse(document.getElementById("boot")?.textContent ?? "")

export const entries = signal<ReadonlyMap<string, HomeEntry>>(new Map(boot.entries.map((entry) => [entry.id, entry])))
export const unreadable = signal(boot.unreadable)
export const isLost = signal(false)

export const waiting = computed(() => inTurn(entries.value.values(), "person"))

export const call = <Name extends HomeCall>(name: Name, input: HomePayload<Name>): Promise<HomeResults[Name]> =>
  post(name, input)

const notifySoon = (id: string): void =>
  void setTimeout(() => {
    const entry = entries.peek().get(id)
    if (entry?.turn === "person") void notifyOfTurn(entry, () => location.assign(entry.pagePath))
  }, TAB_OPENING_MILLIS)

const takeIn = (news: HomeNews): void => {
  const before = entries.peek()
  const next = new Map(news.isWhole ? [] : before)
  for (const id of news.gone) next.delete(id)
  for (const entry of news.entries) {
    next.set(entry.id, entry)
    if (entry.turn === "person" && before.get(entry.id)?.turn !== "person") notifySoon(entry.id)
  }
  entries.value = next
  unreadable.value = news.unreadable
  isLost.value = false
  noteThatServerAnswers()
}

export const followEntries = (): void =>
  listenToServer({
    onMessage: takeIn,
    onLost: () => {
      isLost.value = true
    }
  })
