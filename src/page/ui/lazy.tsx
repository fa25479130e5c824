import { signal } from "@preact/signals"
import type { FunctionComponent, VNode } from "preact"
import { into } from "../state/signals.ts"
import { complain } from "../state/toasts.ts"

/** A component whose code is fetched when it is first drawn. */
export const lazy = <Props extends object>(load: () => Promise<FunctionComponent<Props>>, meanwhile?: VNode) => {
  const loaded = signal<FunctionComponent<Props> | undefined>(undefined)
  return (props: Props) => {
    if (loaded.value) return <loaded.value {...props} />
    load().then(into(loaded), complain)
    return meanwhile
  }
}
