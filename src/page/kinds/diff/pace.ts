import { pause } from "../../state/pause.ts"

// Nobody reads lines that fly past, so they are drawn a few at a time, and other work waits until it slows down.

const FAST_PIXELS_A_MILLI = 1
/** Fewer may be a jump, and the corrections after it. */
const FAST_STEPS = 4
const REST_MILLIS = 120

let last = { top: 0, at: 0, fastSteps: 0 }

export const isFlying = (): boolean => last.fastSteps >= FAST_STEPS && performance.now() - last.at < REST_MILLIS

export const untilSlow = async (): Promise<void> => {
  while (isFlying()) await pause(REST_MILLIS / 3)
}

export const watchPace = (signal: AbortSignal): void => {
  const note = (): void => {
    const [top, at] = [scrollY, performance.now()]
    const isFast = Math.abs(top - last.top) > FAST_PIXELS_A_MILLI * (at - last.at)
    // One late frame is not the end of a flight.
    const held = at - last.at < REST_MILLIS ? last.fastSteps : 0
    last = { top, at, fastSteps: Math.max(0, Math.min(2 * FAST_STEPS, held + (isFast ? 1 : -1))) }
  }
  addEventListener("scroll", note, { signal })
}
