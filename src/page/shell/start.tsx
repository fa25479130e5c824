import { render } from "preact"
import { listenForImages } from "../state/attachments.ts"
import { watchDisk } from "../state/disk.ts"
import { followOtherTabs } from "../state/editing.ts"
import { type Kind, setKind } from "../state/kind.ts"
import { watchWindowWidth } from "../state/layout.ts"
import { stayConnected } from "../state/live.ts"
import { rememberLooks } from "../state/lookedAt.ts"
import { startOutbox } from "../state/outbox.ts"
import { closePanelOnBack } from "../state/panelHistory.ts"
import { announceAgent } from "../state/threads.ts"
import { followReading } from "../state/unread.ts"
import { restOnEveryChange } from "../state/verdictRest.ts"
import { dropStrayDoubleClicks } from "../ui/doubleClicks.ts"
import { labelInvisibleEverywhere } from "../ui/invisibleLabels.ts"
import { selectFromLinks } from "../ui/linkSelection.ts"
import { App } from "./App.tsx"
import { listenForKeys } from "./keyListener.ts"
import { showTurn } from "./turn.ts"

/** Runs the page for one kind of review. Each kind's `main.ts` calls it. */
export const startPage = (kind: Kind): void => {
  // The browser would bring back a distance in pixels, before the text that it was measured in is on the page.
  history.scrollRestoration = "manual"
  setKind(kind)
  watchWindowWidth()
  closePanelOnBack()
  startOutbox()
  followOtherTabs()
  rememberLooks()
  kind.start()
  labelInvisibleEverywhere()
  render(<App />, document.getElementById("app") as HTMLElement)
  dropStrayDoubleClicks()
  selectFromLinks()
  restOnEveryChange()
  listenForKeys()
  listenForImages()
  stayConnected()
  showTurn()
  watchDisk()
  announceAgent()
  followReading()
}
