import { oneLine } from "../../../domain/text/text.ts"
import { startPage } from "../../shell/start.tsx"
import { view } from "../../state/review.ts"
import { stage } from "../../state/stage.ts"
import { ChangedFiles } from "./ChangedFiles.tsx"
import { DIFF_COMMANDS } from "./commands.ts"
import { COMMIT_COMMANDS } from "./commits/commands.ts"
import { DiffView } from "./DiffView.tsx"
import { filterAsAsked } from "./filter.ts"
import { followMoves } from "./moves/following.ts"
import { Notices } from "./Notices.tsx"
import { PlanSide } from "./plan/PlanControls.tsx"
import { followPlan } from "./plan/state.ts"
import { currentFile } from "./position.ts"
import { followPullThreads } from "./pull/state.ts"
import { followRounds } from "./rounds.ts"
import { searchWhileTyping } from "./search.ts"
import { paths, showChosenComparison } from "./shownComparison.ts"
import "../../ui/styles/index.css"
import "./toolbar.css"
import "./files.css"
import "./rows.css"

// A code review: every changed file on one page, with the comments between the lines.
startPage({
  start: () => {
    filterAsAsked()
    followRounds()
    showChosenComparison()
    searchWhileTyping()
    followPlan()
    followMoves()
    followPullThreads()
  },
  View: DiffView,
  Navigation: ChangedFiles,
  Bar: Notices,
  Side: PlanSide,
  commands: [...DIFF_COMMANDS, ...COMMIT_COMMANDS],
  commandsTitle: "Files and changes",
  selectionKeys: [
    ["Next or previous line", "↓ ↑"],
    ["New or old side", "→ ←"],
    ["More lines", "Shift+↓ ↑"],
    ["Words within the line", "Shift+→, then → ←"]
  ],
  hasMargin: false,
  location: () => {
    const { target } = view.value.subject
    return typeof target === "string" ? { text: target } : undefined
  },
  changeNotice: () =>
    view.value.subject.diff?.type === "pull" ? "This request has had a push, or has another base." : undefined,
  paths: () => paths.peek(),
  currentPath: () => currentFile.peek()?.change.path,
  reveal: (note) => requestAnimationFrame(() => stage.peek()?.scrollToNote(note)),
  isElsewhere: ({ anchor }) => anchor !== undefined && !stage.value,
  whyDocked: ({ anchor }) =>
    anchor && `${oneLine(anchor.path)}${paths.value.includes(anchor.path) ? "" : " is not in this comparison"}`
})
