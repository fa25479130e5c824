import type { LucideIcon } from "lucide-preact"
import type { AriaAttributes } from "preact"

interface Props extends AriaAttributes {
  readonly label: string
  readonly icon?: LucideIcon | undefined
  readonly onClick: (() => unknown) | undefined
  readonly class?: string
  readonly title?: string
  readonly disabled?: boolean
}

export const Button = ({ label, icon: Icon, ...rest }: Props) => (
  <button type="button" {...rest}>
    {Icon && <Icon />}
    {label}
  </button>
)

/** Its label is a tooltip, and is what a screen reader says. */
export const IconButton = ({ label, class: more = "", ...rest }: Props & { readonly icon: LucideIcon }) => (
  <Button label="" class={`icon ${more}`} aria-label={label} title={label} {...rest} />
)
