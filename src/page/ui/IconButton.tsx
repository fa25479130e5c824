import type { LucideIcon } from "lucide-preact"

interface Props {
  readonly label: string
  readonly icon: LucideIcon
  readonly onClick: () => void
  readonly pressed?: boolean
  readonly class?: string
}

export const IconButton = ({ label, icon: Icon, onClick, pressed, class: more = "" }: Props) => (
  <button
    type="button"
    class={`icon ${more}`}
    aria-label={label}
    title={label}
    aria-pressed={pressed}
    onClick={onClick}
  >
    <Icon />
  </button>
)
