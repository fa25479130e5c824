// From spawn to text on the screen and an open comment box. "Cold" starts with no server and no data directory.
import { USABLE } from "../support/browser.mjs"
import { BARE_PAGE, showDocument, startServer } from "../support/pages.mjs"

const opening = (name, bytes, prepare) => ({
  name,
  unit: "ms",
  baseline: BARE_PAGE,
  measure: async (workspace) => {
    await prepare?.(workspace)
    return (await showDocument(workspace, bytes, USABLE)).millis
  }
})

export default [
  opening("open-20k-warm", 20_000, startServer),
  opening("open-20k-cold", 20_000),
  opening("open-200k-cold", 200_000),
  opening("open-2m-cold", 2_000_000)
]
