import { useSignalEffect } from "@preact/signals"
import { changesPage } from "../kinds/document/changes/load.ts"
import { Workspace } from "../kinds/Workspace.tsx"
import { showsMargin, showsNavigation } from "../state/layout.ts"
import { preferences } from "../state/preferences.ts"
import { view } from "../state/review.ts"
import { Dock } from "../threads/Dock.tsx"
import { SelectionBar } from "../threads/SelectionBar.tsx"
import { Toasts } from "../ui/Toasts.tsx"
import { LazyAsk } from "./ask/LazyAsk.tsx"
import { Banners } from "./Banners.tsx"
import { Dialogs } from "./Dialogs.tsx"
import { Header } from "./Header.tsx"
import { Navigation } from "./Navigation.tsx"

export const App = () => {
  useSignalEffect(() => {
    document.title = `${view.value.subject.title} · Plannotator`
    document.documentElement.dataset.theme = preferences.value.theme ?? "system"
  })
  return (
    <div class="app" data-navigation={showsNavigation.value} data-margin={showsMargin.value}>
      <Header>
        <Banners />
        {changesPage.value && <changesPage.value.ChangesBar />}
      </Header>
      {showsNavigation.value && <Navigation />}
      <main>
        <Workspace />
        <SelectionBar />
      </main>
      <Dock />
      <LazyAsk />
      <Toasts />
      <Dialogs />
    </div>
  )
}
