import { batch, signal } from "@preact/signals"
import type { CodeFile } from "../../domain/project/files.ts"
import { IDENTIFIER } from "../../domain/project/occurrences.ts"
import { call } from "./call.ts"
import { keptSignal } from "./kept.ts"
import { closeSidePanel, dialog, isDrawerOpen, sidePanel } from "./layout.ts"
import type { Note } from "./notes.ts"

// Only what opens the code view. The rest is in `shell/code`, which loads on first use.

export interface Lines {
  readonly first: number
  readonly last: number
}

/** It is set for as long as the view is open, which a reload therefore brings back. */
export const wantedCode = keptSignal<{ readonly path: string; readonly lines: Lines | undefined } | undefined>(
  "code",
  undefined
)

/** Counts the times that a file was called for in this page. After a reload, the view does not take the focus. */
export const codeOpenings = signal(0)

let requested: Promise<CodeFile> | undefined

/** `openCode` asks for the file at once, so that it travels while the view's own code does. */
export const fetchCode = (path: string): Promise<CodeFile> => {
  const file = requested ?? call("code", { path })
  requested = undefined
  return file
}

let pressed: { readonly path: string; readonly file: Promise<CodeFile> } | undefined

const ask = (path: string): Promise<CodeFile> => {
  const file = call("code", { path })
  // The view tells of a failure.
  file.catch(() => undefined)
  return file
}

/** Fetches a file while the mouse's button is down on its name. Only the click that may follow uses it. */
export const expectCode = (path: string): void => {
  pressed = { path, file: ask(path) }
  const forget = (): void => {
    pressed = undefined
  }
  addEventListener("pointerup", () => setTimeout(forget), { once: true, capture: true })
}

/** Shows a file of the project beside the review. The path is from the project's root, or absolute. */
export const openCode = (path: string, lines?: Lines): void =>
  batch(() => {
    requested = pressed?.path === path ? pressed.file : ask(path)
    isDrawerOpen.value = false
    sidePanel.value = "code"
    wantedCode.value = { path, lines }
    codeOpenings.value++
  })

/** The view may not have loaded yet, and then could not forget the file itself. */
export const closeCode = (): void =>
  batch(() => {
    closeSidePanel()
    wantedCode.value = undefined
  })

export const openCodeAt = ({ anchor, place }: Note): void =>
  anchor &&
  openCode(
    anchor.path,
    place?.state === "outdated" ? undefined : place && { first: place.startLine, last: place.endLine }
  )

export const chooseFile = (): void => {
  dialog.value = { kind: "files" }
}

export const identifierIn = (quote = ""): string | undefined =>
  IDENTIFIER.test(quote.trim()) ? quote.trim() : undefined

export const listOccurrences = (word: string): void => {
  dialog.value = { kind: "occurrences", word }
}
