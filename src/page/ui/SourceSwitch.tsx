import { Code } from "lucide-preact"
import { SOURCE_COMMAND, wantsSource } from "../state/sourceView.ts"

export const SourceSwitch = (props: { readonly class: string }) => (
  <button
    {...props}
    type="button"
    title="Show or hide the source (v)"
    aria-pressed={wantsSource.value}
    onClick={SOURCE_COMMAND.run}
  >
    <Code />
    Source
  </button>
)
