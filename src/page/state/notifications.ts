import { signal } from "@preact/signals"
import type { Origin } from "../../domain/review/request.ts"
import { reviewLabel } from "../../domain/review/reviewLabel.ts"
import { joined, oneLine } from "../../domain/text/text.ts"
import { pause } from "./pause.ts"

// Several tabs may hear of one turn. They settle through locks which of them tells the person, and whether any need to.
// Like notifications, locks exist only on localhost and over HTTPS.

const TOLD_MILLIS = 30_000

const isPossible = (): boolean => "Notification" in window && "locks" in navigator

const answers = signal(0)

/** Whether the person has yet to say if they want notifications. */
export const canOfferNotifications = (): boolean =>
  answers.value === 0 && isPossible() && Notification.permission === "default"

/** Only ever called from a click. */
export const askForNotifications = async (): Promise<void> => {
  await Notification.requestPermission()
  answers.value++
}

/** Tells the other tabs while this one is in view. `name` is a review's id, or `home`. */
export const announceInView = (name: string): void => {
  if (!isPossible()) return
  let release = (): void => {}
  const update = (): void => {
    release()
    if (document.hidden) return
    const hidden = new Promise<void>((resolve) => {
      release = resolve
    })
    void navigator.locks.request(`in view ${name}`, { mode: "shared" }, () => hidden)
  }
  document.addEventListener("visibilitychange", update)
  update()
}

interface Asking extends Origin {
  readonly id: string
  readonly request: string
  readonly title: string
  readonly round: number
}

/** Says that it is the person's turn, unless they can see that for themselves. */
export const notifyOfTurn = async (asking: Asking, onClick: () => void): Promise<void> => {
  if (!isPossible() || Notification.permission !== "granted" || !document.hidden) return
  const { id, request, title, round, agent } = asking
  await navigator.locks
    .request(`told ${request}`, { ifAvailable: true }, async (lock) => {
      if (!lock) return
      const { held = [] } = await navigator.locks.query()
      if (held.some(({ name }) => name === `in view ${id}` || name === "in view home")) return
      const notification = new Notification(`Your turn: ${reviewLabel(title, asking)}`, {
        body: oneLine(joined(" · ", [agent, `round ${round}`])),
        tag: id
      })
      notification.onclick = () => {
        notification.close()
        focus()
        onClick()
      }
      await pause(TOLD_MILLIS)
      // A phone's browser allows notifications only from a service worker.
    })
    .catch(() => {})
}
