import { signal, useSignalEffect } from "@preact/signals"
import { FilePen } from "lucide-preact"
import { plural } from "../../domain/text/text.ts"
import { view } from "../state/review.ts"
import { toggle } from "../state/signals.ts"
import { Button } from "../ui/Button.tsx"
import { lazy } from "../ui/lazy.tsx"

const isListOpen = signal(false)

const List = lazy(async () => (await import("./OwnEditList.tsx")).OwnEditList)

const countOfEdits = (): number => (view.value.concluded ? 0 : view.value.fixes.length)

/** What the person has written to the files, until a verdict tells the agent. */
export const OwnEdits = () => {
  useSignalEffect(() => {
    if (countOfEdits() === 0) isListOpen.value = false
  })
  return isListOpen.value && countOfEdits() > 0 ? <List /> : null
}

export const OwnEditsButton = () =>
  countOfEdits() > 0 ? (
    <Button
      label={plural(countOfEdits(), "edit")}
      icon={FilePen}
      aria-expanded={isListOpen.value}
      onClick={() => toggle(isListOpen)}
    />
  ) : null
