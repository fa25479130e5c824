import { effect, signal } from "@preact/signals"
import type { Heading } from "../../../domain/markdown/outline.ts"
import type { Box, Order, Report, Spot } from "../../../domain/protocol/frameProtocol.ts"
import { readReport } from "../../../domain/protocol/frameProtocol.ts"
import type { Span } from "../../../domain/text/lines.ts"
import { hasScheme, isRemote } from "../../rendering/links.ts"
import { allCommands } from "../../shell/commands.ts"
import { openDocument, type Shown } from "../../state/documents.ts"
import { keptSignal } from "../../state/kept.ts"
import { showsMargin } from "../../state/layout.ts"
import { activeKey, type Note, notes } from "../../state/notes.ts"
import { computedData } from "../../state/signals.ts"
import { SOURCE_COMMAND } from "../../state/sourceView.ts"
import { isOnShownDocument, readingAt, selected, stage } from "../../state/stage.ts"
import { say } from "../../state/toasts.ts"
import { activateNext } from "../../threads/looks.ts"
import { listen } from "../../ui/listen.ts"
import { anchorAt, markOf } from "./anchors.ts"
import type { FrameLoader } from "./loader.ts"

/** The keys that the frame may pass on. Any script there can claim a key press, so none of them changes anything. */
const HARMLESS_KEYS = ["i", "v", "n", "p", "s", "g", "q", "j", "k", "T", "U", "?", "Escape"]

const ROOM_FOR_BAR = 56

/** The review page's side of the conversation with one framed document. */
export const frameSession = (shown: Shown, loader: FrameLoader) => {
  const isPicking = signal(false)
  const hasBlocked = signal(false)
  const failed = signal<ReadonlyArray<string>>([])
  const missing = signal<ReadonlyArray<string>>([])
  const hidden = signal<ReadonlyArray<Span>>([])

  const isLoading = signal(true)
  const loads = signal(0)
  const marks = computedData(() => notes.value.filter(isOnShownDocument).flatMap((note) => markOf(note) ?? []))
  /** Stands around the frame and holds the focus for it, so that the keys which write are the person's own. */
  let holder: HTMLElement | undefined
  /** Kept by document, so that a reload or a new revision opens where the last one was being read. */
  const scrollTop = keptSignal(`frame ${shown.path}`, 0)
  let toReveal: Spot | undefined

  const frame = (): HTMLIFrameElement | undefined => holder?.querySelector("iframe") ?? undefined
  const order = (message: Order): void => frame()?.contentWindow?.postMessage(message, "*")
  const focus = (): void => holder?.focus({ preventScroll: true })
  const hasFocus = (): boolean => document.activeElement === frame()

  const togglePicking = (): void => {
    isPicking.value = !isPicking.peek()
    focus()
  }

  const reveal = (spot: Spot | undefined): void => {
    const isElsewhere = spot?.route !== undefined && spot.route !== loader.route.peek()
    toReveal = isElsewhere || isLoading.peek() ? spot : undefined
    if (isElsewhere) loader.goTo(spot.route)
    else if (spot) order({ type: "reveal", spot })
  }

  const takeStage = (headings: ReadonlyArray<Heading>): void => {
    stage.value = {
      path: shown.path,
      headings,
      commands: [
        { label: "Pick an element", keys: ["i"], run: togglePicking },
        ...(shown.onDisk ? [SOURCE_COMMAND] : [])
      ],
      holds: (note: Note) => showsMargin.value && isOnShownDocument(note) && markOf(note) !== undefined,
      scrollToNote: (note) => reveal(markOf(note)),
      scrollToOffset: (start) => reveal({ span: { start, end: start + 1 }, selector: "", text: "" }),
      readingOffset: () => readingAt.peek(),
      startSelecting: () => {
        focus()
        order({ type: "select" })
      },
      focus
    }
  }

  const propose = (spot: Spot, { left, top, bottom, width }: Box): void => {
    const corner = frame()?.getBoundingClientRect() ?? new DOMRect()
    selected.value = {
      anchor: anchorAt(spot, shown),
      box: {
        left: corner.left + left,
        // With no room above, the selection bar goes below, and so stays off the frame's own bar.
        top: top < ROOM_FOR_BAR ? 0 : corner.top + top,
        bottom: corner.top + Math.max(0, bottom),
        width
      },
      clear: () => {
        isPicking.value = false
        order({ type: "clear" })
      }
    }
    // On a touch screen, moving the focus would take the selection's handles away.
    if (hasFocus() && !matchMedia("(pointer: coarse)").matches) focus()
  }

  const follow = (reference: string): void => {
    // A script can claim a click too, so leaving the machine takes one on the review page.
    if (isRemote(reference) || /^mailto:/i.test(reference)) {
      const run = (): void => void open(reference, "_blank", "noopener,noreferrer")
      say({ text: `This link leads to ${reference.slice(0, 120)}`, action: { label: "Open", run } })
    } else if (shown.onDisk && !hasScheme(reference)) void openDocument({ from: shown.path, reference })
  }

  const hear = (report: Report): void => {
    const isPersons = hasFocus() && navigator.userActivation.isActive
    switch (report.type) {
      case "ready":
        selected.value = undefined
        isLoading.value = false
        loads.value++
        if (shown.onDisk && scrollTop.peek() > 0) order({ type: "scroll", top: scrollTop.peek() })
        if (toReveal) order({ type: "reveal", spot: toReveal })
        toReveal = undefined
        break
      case "hidden":
        hidden.value = report.spans
        break
      case "outline":
        takeStage(report.headings)
        break
      case "selected":
        propose(report.spot, report.box)
        break
      case "unselected":
        selected.value = undefined
        break
      case "shown":
        loader.noteRoute(report.route)
        missing.value = report.missing
        break
      case "scrolled":
        scrollTop.value = report.top
        readingAt.value = report.offset
        break
      case "blocked":
        hasBlocked.value = true
        break
      case "failed":
        failed.value = [...new Set([...failed.peek(), report.value])].slice(0, 100)
        break
      case "clicked":
        if (isPersons) activateNext(report.keys.filter((key) => notes.peek().some((note) => note.key === key)))
        break
      case "link":
        if (isPersons) follow(report.value)
        break
      case "key":
        // A browser does not count Escape as the person's activity.
        if ((isPersons || (hasFocus() && report.value === "Escape")) && HARMLESS_KEYS.includes(report.value))
          allCommands()
            .find(({ keys }) => keys.includes(report.value))
            ?.run()
    }
  }

  /** Gives a function that ends the session. */
  const attach = (element: HTMLElement): (() => void) => {
    holder = element
    const onMessage = ({ source, data }: MessageEvent): void => {
      const report = source && source === frame()?.contentWindow ? readReport(data) : undefined
      if (report) hear(report)
    }
    const stops = [
      listen(window, ["message"], onMessage),
      loader.load.subscribe(() => {
        failed.value = []
        isLoading.value = true
      }),
      effect(() => void (loads.value && order({ type: "paint", marks: marks.value, active: activeKey.value }))),
      effect(() => void (loads.value && order({ type: "pick", isOn: isPicking.value })))
    ]
    readingAt.value = 0
    takeStage([])
    return () => {
      for (const stop of stops) stop()
      selected.value = undefined
      stage.value = undefined
    }
  }

  return { isLoading, isPicking, hasBlocked, failed, missing, hidden, order, togglePicking, attach }
}

export type FrameSession = ReturnType<typeof frameSession>
