import { Copy, Download, Ellipsis, FileCode, FileText, Moon, Share, Sun, SunMoon } from "lucide-preact"
import { useRef } from "preact/hooks"
import { copyFeedback, downloadExport, downloadFeedback } from "../state/copying.ts"
import { prefer, preferences } from "../state/preferences.ts"
import { Button, IconButton } from "../ui/Button.tsx"

const THEMES = {
  system: { icon: SunMoon, next: "light" },
  light: { icon: Sun, next: "dark" },
  dark: { icon: Moon, next: "system" }
} as const

const EXPORTS = [
  { label: "Export as Markdown", icon: FileText, onClick: () => downloadExport("markdown") },
  { label: "Export as HTML", icon: FileCode, onClick: () => downloadExport("html") }
]

/** The header's lesser buttons. On a phone they all go into the menu, to leave room for the review's name. */
export const Tools = () => {
  const menu = useRef<HTMLDivElement>(null)
  const theme = preferences.value.theme ?? "system"
  const tools = [
    { label: "Copy feedback", icon: Copy, onClick: copyFeedback },
    { label: "Download feedback", icon: Download, onClick: downloadFeedback },
    { label: `Theme: ${theme}`, icon: THEMES[theme].icon, onClick: () => prefer({ theme: THEMES[theme].next }) }
  ]
  const opener = (label: string, more: string) => ({
    class: `icon ${more}`,
    "aria-label": label,
    title: label,
    popoverTarget: "tools",
    onClick: ({ currentTarget }: { readonly currentTarget: HTMLElement }) =>
      menu.current?.style.setProperty("right", `${innerWidth - currentTarget.getBoundingClientRect().right}px`)
  })
  const item = ({ onClick, ...rest }: (typeof tools)[number], more: string) => (
    <Button
      key={rest.label}
      {...rest}
      class={`plain ${more}`}
      onClick={() => {
        menu.current?.hidePopover()
        return onClick()
      }}
    />
  )
  return (
    <>
      {tools.map(({ label, ...rest }, at) => (
        <IconButton key={at} label={label} {...rest} class="off-phone" />
      ))}
      <button type="button" {...opener("Export review", "off-phone")}>
        <Share />
      </button>
      <button type="button" {...opener("More", "phone-only")}>
        <Ellipsis />
      </button>
      <div ref={menu} id="tools" class="tools-menu" popover="auto">
        {tools.map((tool) => item(tool, "phone-only"))}
        {EXPORTS.map((tool) => item(tool, ""))}
      </div>
    </>
  )
}
