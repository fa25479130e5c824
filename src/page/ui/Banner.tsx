import type { ComponentChildren } from "preact"

interface Props {
  readonly tone: "info" | "good" | "warning" | "danger"
  readonly children: ComponentChildren
}

export const Banner = ({ tone, children }: Props) => (
  <div class={`banner ${tone}`} role={tone === "danger" ? "alert" : "status"}>
    {children}
  </div>
)
