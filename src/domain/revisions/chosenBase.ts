import type { DiffOrigin, Scope } from "../diff/model.ts"
import { usesBase } from "../diff/refs.ts"
import { scopeOf } from "../diff/scope.ts"
import type { Review } from "../review/review.ts"
import { oneLine } from "../text/text.ts"

/**
 * What an opening compares once it has the base that the person chose in the page. Nothing if they chose none, or if the
 * caller names one. The diff type stays the caller's: one that was left on "Staged" would hide the agent's next edits.
 */
export const withChosenBase = ({ subject, request }: Review, asked: DiffOrigin | undefined) => {
  const base = scopeOf(subject.diff)?.base
  const isChosen = base !== undefined && request.scope !== undefined && base !== request.scope.base
  return isChosen && asked?.type === "git" && asked.base === undefined ? { ...asked, base } : undefined
}

export const chosenBaseNotice = ({ diffType, base = "" }: Scope, isKept: boolean): string | undefined => {
  if (!isKept) return `The reviewer chose the base ${oneLine(base)}, which cannot be used now. The default replaces it.`
  return usesBase(diffType)
    ? `The page compares with the base that the reviewer chose, ${oneLine(base)}. Give --base for another.`
    : undefined
}
