import { render } from "preact"
import { App } from "./App.tsx"
import { dropStrayDoubleClicks } from "./chrome/doubleClicks.ts"
import { labelInvisibleEverywhere } from "./chrome/labelling.ts"
import { listenForKeys } from "./keys/listen.ts"
import { listenForImages } from "./state/attachments.ts"
import { watchDisk } from "./state/disk.ts"
import { dropSecondClicks } from "./state/doubleClicks.ts"
import { stayConnected } from "./state/live.ts"
import { announceAgent } from "./state/threads.ts"
import { restOnEveryChange } from "./state/verdictRest.ts"
import "./styles/index.css"

labelInvisibleEverywhere()
render(<App />, document.getElementById("app") as HTMLElement)
dropStrayDoubleClicks()
restOnEveryChange()
listenForKeys()
listenForImages()
dropSecondClicks()
stayConnected()
watchDisk()
announceAgent()
