import { FileSearch, House, Keyboard, MessageCircleQuestionMark, PanelLeft, PanelRight } from "lucide-preact"
import type { ComponentChildren } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { canAsk, toggleAsk } from "../state/ask.ts"
import { chooseFile } from "../state/code.ts"
import { goHome, homeLink } from "../state/homeLink.ts"
import { kind } from "../state/kind.ts"
import {
  hasNavigation,
  isAskOpen,
  showsMargin,
  showsNavigation,
  toggleMargin,
  toggleNavigation
} from "../state/layout.ts"
import { view } from "../state/review.ts"
import { ThreadsButton } from "../threads/ThreadsButton.tsx"
import { IconButton } from "../ui/Button.tsx"
import { showKeys } from "./commands.ts"
import { Subject } from "./Subject.tsx"
import { Tools } from "./Tools.tsx"
import { VerdictButtons } from "./VerdictButtons.tsx"

export const Header = ({ children }: { readonly children: ComponentChildren }) => {
  const ref = useRef<HTMLElement>(null)

  // Banners change its height, and whatever sticks below it has to know.
  useLayoutEffect(() => {
    const header = ref.current as HTMLElement
    new ResizeObserver(() =>
      document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`)
    ).observe(header)
  }, [])

  return (
    <header ref={ref}>
      <div class="bar">
        {hasNavigation.value && (
          <IconButton
            label="Contents"
            icon={PanelLeft}
            aria-pressed={showsNavigation.value}
            onClick={toggleNavigation}
          />
        )}
        {homeLink.value && <IconButton label="All reviews" icon={House} onClick={goHome} />}
        <Subject />
        <ThreadsButton />
        {canAsk.value && (
          <button
            type="button"
            class="plain"
            aria-label="Ask a question"
            aria-expanded={isAskOpen.value}
            onClick={toggleAsk}
          >
            <MessageCircleQuestionMark />
            <span class="wide-only">Ask</span>
          </button>
        )}
        {view.value.hasProject && <IconButton label="Open a file" icon={FileSearch} onClick={chooseFile} />}
        <Tools />
        <IconButton class="wide-only" label="Keyboard shortcuts" icon={Keyboard} onClick={showKeys} />
        {kind.hasMargin && (
          <IconButton
            class="wide-only"
            label="Side comments"
            icon={PanelRight}
            aria-pressed={showsMargin.value}
            onClick={toggleMargin}
          />
        )}
        {!view.value.concluded && <VerdictButtons />}
      </div>
      {children}
    </header>
  )
}
