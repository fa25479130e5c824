import {
  type LucideIcon,
  MessageCircleQuestionMark,
  MessageSquare,
  PencilLine,
  Replace,
  Strikethrough,
  TextSearch
} from "lucide-preact"
import type { Anchor } from "../../domain/review/comment.ts"
import { isInProject } from "../../domain/review/threads.ts"
import { elementOf } from "../rendering/textNodes.ts"
import { canAsk, openAsk } from "../state/ask.ts"
import { identifierIn, listOccurrences } from "../state/code.ts"
import type { Command } from "../state/commands.ts"
import { compose, mark } from "../state/editing.ts"
import { moveTo, moving } from "../state/moving.ts"
import { view } from "../state/review.ts"
import { selected, stage, withSelection } from "../state/stage.ts"

/** In prose, only a word that is spelled like code is taken for an identifier. */
const isOfferedFor = (anchor: Anchor): boolean => {
  const word = identifierIn(anchor.quote)
  const isInCode = anchor.type === "text" && (anchor.inProject === true || anchor.side !== undefined)
  return (
    word !== undefined &&
    (isInCode || /[_$]|\p{Ll}\p{Lu}/u.test(word) || Boolean(elementOf(getSelection()?.anchorNode)?.closest("code")))
  )
}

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
    label: "Edit block",
    icon: PencilLine,
    keys: ["Alt+E"],
    run: () => withSelection((anchor) => stage.peek()?.editBlock?.(anchor)),
    isOffered: () => stage.value?.editBlock !== undefined && !isInProject(selected.value?.anchor)
  },
  {
    label: "Ask",
    icon: MessageCircleQuestionMark,
    keys: ["Alt+A"],
    run: () => withSelection(openAsk),
    isOffered: () => canAsk.value
  },
  {
    label: "Occurrences",
    icon: TextSearch,
    keys: ["Alt+O"],
    run: () => withSelection(({ quote }) => listOccurrences(identifierIn(quote) ?? "")),
    // The list of keys shows it with nothing selected.
    isOffered: () => view.value.hasProject && (!selected.value || isOfferedFor(selected.value.anchor))
  }
]

const USUAL_LABELS = ["Unclear", "Needs evidence", "Too complex", "Out of scope", "Needs tests", "Good, keep it"]

export const labelCommands = (): ReadonlyArray<Command> =>
  [...new Set(view.value.request.labels ?? USUAL_LABELS)].map((label, index) => ({
    label,
    keys: index < 9 ? [`Alt+${index + 1}`] : [],
    run: () => withSelection((anchor) => mark("label", anchor, label))
  }))

/** While a comment's range is being changed, that is all that a selection is for. */
export const moveCommand = (): Command | undefined =>
  moving.value && { label: `Move comment ${moving.value.n} here`, keys: ["Enter"], run: () => withSelection(moveTo) }
