import { type LucideIcon, MessageCircleQuestionMark, MessageSquare, Replace, Strikethrough } from "lucide-preact"
import { canAsk, openAsk } from "../state/ask.ts"
import type { Command } from "../state/commands.ts"
import { compose, mark } from "../state/editing.ts"
import { moveTo, moving } from "../state/moving.ts"
import { withSelection } from "../state/stage.ts"

export const SELECTION_COMMANDS: ReadonlyArray<Command & { readonly icon: LucideIcon }> = [
  {
    label: "Comment",
    icon: MessageSquare,
    keys: ["Enter"],
    run: () => withSelection((anchor) => compose("comment", anchor))
  },
  {
    label: "Replace",
    icon: Replace,
    keys: ["Alt+R"],
    run: () => withSelection((anchor) => compose("replace", anchor))
  },
  {
    label: "Delete",
    icon: Strikethrough,
    keys: ["Delete", "Backspace"],
    run: () => withSelection((anchor) => mark("delete", anchor))
  },
  {
    label: "Ask",
    icon: MessageCircleQuestionMark,
    keys: ["Alt+A"],
    run: () => withSelection(openAsk),
    isOffered: () => canAsk.value
  }
]

const LABELS = ["Unclear", "Needs evidence", "Too complex", "Out of scope", "Needs tests", "Good, keep it"]

export const LABEL_COMMANDS: ReadonlyArray<Command> = LABELS.map((label, index) => ({
  label,
  keys: [`Alt+${index + 1}`],
  run: () => withSelection((anchor) => mark("label", anchor, label))
}))

/** While a comment's range is being changed, that is all that a selection is for. */
export const moveCommand = (): Command | undefined =>
  moving.value && { label: `Move comment ${moving.value.n} here`, keys: ["Enter"], run: () => withSelection(moveTo) }
