import { signal } from "@preact/signals"
import { isAskOpen } from "../../state/layout.ts"
import { complain } from "../../state/toasts.ts"

const panel = signal<typeof import("./AskPanel.tsx") | undefined>(undefined)

export const LazyAsk = () => {
  if (!isAskOpen.value) return null
  const loaded = panel.value
  if (loaded) return <loaded.AskPanel />
  import("./AskPanel.tsx").then((module) => {
    panel.value = module
  }, complain)
  return null
}
