import { useSignal } from "@preact/signals"
import { useEffect } from "preact/hooks"
import { isSameScope, scopeOf } from "../../../domain/diff/scope.ts"
import type { Uncovered } from "../../../domain/feedback/partialApproval.ts"
import { plural } from "../../../domain/text/text.ts"
import { call } from "../../state/call.ts"
import { disk } from "../../state/disk.ts"
import { view } from "../../state/review.ts"
import { Banner } from "../../ui/Banner.tsx"
import { Button } from "../../ui/Button.tsx"
import { showRun } from "./commits/state.ts"
import { compare, scopeName } from "./Scope.tsx"

/** Says before the click that an approval of the comparison in view would not be a yes for the agent. */
export const LeftOut = () => {
  const { subject, diff, request, concluded } = view.value
  const uncovered = useSignal<Uncovered | null>(null)
  useEffect(() => {
    let isLatest = !concluded
    const show = (found: Uncovered | null): void => {
      if (isLatest) uncovered.value = found
    }
    // A lost server has its own notice.
    if (isLatest) call("uncovered", {}).then(show, () => {})
    return () => {
      isLatest = false
    }
  }, [diff?.snapshot, request.id, concluded, disk.value.stamp])

  if (!uncovered.value || concluded) return null
  const { asked, paths } = uncovered.value
  const showAsked = () =>
    asked && !isSameScope(asked, scopeOf(subject.diff)) ? compare(asked, true) : showRun(undefined)
  return (
    <Banner tone="info">
      <span>
        This view leaves out changes in {plural(paths.length, "file")}. The agent asked for{" "}
        {asked ? scopeName(asked) : "all of them"}, so it will not take an approval of this as a yes.
      </span>
      <Button label="Show what was asked for" onClick={showAsked} />
    </Banner>
  )
}
