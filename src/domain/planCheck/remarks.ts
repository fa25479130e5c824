import { oneLine } from "../text/text.ts"
import type { Entry } from "./model.ts"

// The comments that an entry of the check turns into. The agent reads them with no check beside them.

export const UNPLANNED_REMARK =
  "This file changed, but the plan does not name it. Say why the change is needed, or take it back."

export const remarkOnUnchanged = ({ path, namings: [first] }: Entry): string =>
  `The plan names ${oneLine(path)}${first ? ` (in "${first.step}")` : ""}, but these changes leave it alone. Say why, or make the change.`
