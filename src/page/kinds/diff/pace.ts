// Nobody reads lines that fly past, so they are drawn a few at a time, and coloured once the scrolling slows down.

const FAST_PIXELS_A_MILLI = 1
/** One step may be a jump, and a few are one notch of a wheel. */
const FAST_STEPS = 4
const REST_MILLIS = 120

let last = { top: 0, at: 0, fastSteps: 0 }

export const isFlying = (): boolean => last.fastSteps >= FAST_STEPS && performance.now() - last.at < REST_MILLIS

export const untilSlow = async (): Promise<void> => {
  while (isFlying()) await new Promise((resume) => setTimeout(resume, REST_MILLIS / 3))
}

export const watchPace = (signal: AbortSignal): void => {
  const note = (): void => {
    const [top, at] = [scrollY, performance.now()]
    const isFast = Math.abs(top - last.top) > FAST_PIXELS_A_MILLI * (at - last.at)
    last = { top, at, fastSteps: isFast ? last.fastSteps + 1 : 0 }
  }
  addEventListener("scroll", note, { signal })
}
