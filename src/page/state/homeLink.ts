import { signal } from "@preact/signals"
import { withStorage } from "./storage.ts"

// The server never tells a review's page of the home. The home leaves its own link in the browser that opened it.

const KEY = "plannotator-home"

const stored = (): string | undefined =>
  withStorage("localStorage", (storage) => /^\/all\/[\w-]+\/$/.exec(storage.getItem(KEY) ?? "")?.[0])

export const homeLink = signal<string | undefined>(undefined)

export const leaveHomeLink = (): void =>
  withStorage("localStorage", (storage) => storage.setItem(KEY, location.pathname))

/** The home may be opened after the review. */
export const watchHomeLink = (): void => {
  homeLink.value = stored()
  addEventListener("storage", () => {
    homeLink.value = stored()
  })
}

export const goHome = (): void => location.assign(homeLink.peek() ?? "")

export const goToNextReview = (): void => location.assign(`${homeLink.peek()}next`)
