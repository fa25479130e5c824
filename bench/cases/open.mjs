// From spawn to visible text. "Cold" starts with no server and no data directory.
import { BARE_PAGE, showDocument, startServer } from "../support/pages.mjs"

const opening = (name, bytes, prepare) => ({
  name,
  unit: "ms",
  baseline: BARE_PAGE,
  measure: async (workspace) => {
    await prepare?.(workspace)
    return (await showDocument(workspace, bytes)).millis
  }
})

export default [
  opening("open-20k-warm", 20_000, startServer),
  opening("open-20k-cold", 20_000),
  opening("open-200k-cold", 200_000),
  opening("open-2m-cold", 2_000_000)
]
