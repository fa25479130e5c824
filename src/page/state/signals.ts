import { computed, type ReadonlySignal, type Signal } from "@preact/signals"

export const toggle = (flag: Signal<boolean>): void => {
  flag.value = !flag.peek()
}

/** Like `computed` for plain data, but it changes only when the data does, so that a keystroke redraws nothing else. */
export const computedData = <A>(compute: () => A): ReadonlySignal<A> => {
  const json = computed(() => JSON.stringify(compute()))
  return computed(() => JSON.parse(json.value))
}

/** For a promise's `then`, to put what it brings into a signal. */
export const into =
  <A>(target: Signal<A>) =>
  (value: A): void => {
    target.value = value
  }
