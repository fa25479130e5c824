import { render } from "preact"
import { App } from "./shell/App.tsx"
import { listenForKeys } from "./shell/keyListener.ts"
import { listenForImages } from "./state/attachments.ts"
import { watchDisk } from "./state/disk.ts"
import { stayConnected } from "./state/live.ts"
import { announceAgent } from "./state/threads.ts"
import { restOnEveryChange } from "./state/verdictRest.ts"
import { dropStrayDoubleClicks } from "./ui/doubleClicks.ts"
import { labelInvisibleEverywhere } from "./ui/invisibleLabels.ts"
import "./ui/styles/index.css"

labelInvisibleEverywhere()
render(<App />, document.getElementById("app") as HTMLElement)
dropStrayDoubleClicks()
restOnEveryChange()
listenForKeys()
listenForImages()
stayConnected()
watchDisk()
announceAgent()
