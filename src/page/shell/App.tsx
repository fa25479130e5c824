import { useSignalEffect } from "@preact/signals"
import { canAsk } from "../state/ask.ts"
import { kind } from "../state/kind.ts"
import { closeSidePanel, isAskOpen, isCodeOpen, showsMargin, showsNavigation, sidePanel } from "../state/layout.ts"
import { preferences } from "../state/preferences.ts"
import { Dock } from "../threads/Dock.tsx"
import { SelectionBar } from "../threads/SelectionBar.tsx"
import { lazy } from "../ui/lazy.tsx"
import { Toasts } from "../ui/Toasts.tsx"
import { Banners } from "./Banners.tsx"
import { Dialogs } from "./Dialogs.tsx"
import { Header } from "./Header.tsx"
import { Navigation } from "./Navigation.tsx"

const AskPanel = lazy(async () => (await import("./ask/AskPanel.tsx")).AskPanel)
const ThreadList = lazy(async () => (await import("../threads/ThreadList.tsx")).ThreadList)
const CodeView = lazy(async () => (await import("./code/CodeView.tsx")).CodeView)

export const App = () => {
  useSignalEffect(() => {
    document.documentElement.dataset.theme = preferences.value.theme ?? "system"
    if (!canAsk.value && isAskOpen.peek()) closeSidePanel()
  })
  return (
    <div class="app" data-margin={showsMargin.value}>
      <Header>
        <Banners />
        {kind.Bar && <kind.Bar />}
      </Header>
      {showsNavigation.value && <Navigation />}
      <main>
        <kind.View />
        <SelectionBar />
      </main>
      {isCodeOpen.value && <CodeView />}
      <Dock />
      {isAskOpen.value && <AskPanel />}
      {sidePanel.value === "threads" && <ThreadList />}
      {kind.Side && <kind.Side />}
      <Toasts />
      <Dialogs />
    </div>
  )
}
