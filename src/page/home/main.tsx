import { effect } from "@preact/signals"
import { render } from "preact"
import { leaveHomeLink } from "../state/homeLink.ts"
import { announceInView } from "../state/notifications.ts"
import { dropStrayDoubleClicks } from "../ui/doubleClicks.ts"
import { labelInvisibleEverywhere } from "../ui/invisibleLabels.ts"
import { labelTab } from "../ui/tabLabel.ts"
import { keepTime } from "./clock.ts"
import { followEntries, waiting } from "./entries.ts"
import { Home } from "./Home.tsx"
import { listenForKeys } from "./keys.ts"
import { restoreSearch } from "./search.ts"
import "./home.css"

labelInvisibleEverywhere()
render(<Home />, document.getElementById("app") as HTMLElement)
effect(() => {
  const { length } = waiting.value
  labelTab({ title: length > 0 ? `${length} waiting · Reviews` : "Reviews", isPersonsTurn: length > 0 })
})
restoreSearch()
leaveHomeLink()
announceInView("home")
listenForKeys()
dropStrayDoubleClicks()
keepTime()
followEntries()
