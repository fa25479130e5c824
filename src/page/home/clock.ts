import { signal } from "@preact/signals"

const MINUTE = 60_000

export const now = signal(Date.now())

/** Waiting times move on once a minute, and only while somebody can see them. */
export const keepTime = (): void => {
  let timer: number | undefined
  const tick = (): void => {
    clearTimeout(timer)
    now.value = Date.now()
    if (!document.hidden) timer = window.setTimeout(tick, MINUTE)
  }
  document.addEventListener("visibilitychange", tick)
  tick()
}

/** Nothing for less than a minute. */
export const ageOf = (time: number): string | undefined => {
  const minutes = Math.floor((now.value - time) / MINUTE)
  if (minutes < 1) return undefined
  if (minutes < 60) return `${minutes} min`
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1440)} days`
}
