import type { FunctionComponent } from "preact"
import type { Command } from "./commands.ts"
import type { Note } from "./notes.ts"

/** All that differs between one kind of review and another. Shared code asks this, and never which kind it has. */
export interface Kind {
  /** Starts its listeners and effects, before the page is first drawn. */
  readonly start: () => void
  /** Shows what is under review, and sets `stage` while it does. */
  readonly View: FunctionComponent
  readonly Navigation: FunctionComponent
  /** While it has nothing to list, there is no panel for it. */
  readonly isNavigationEmpty?: () => boolean
  /** Stays in view below the header. */
  readonly Bar?: FunctionComponent
  /** Its own side panels. It draws the one that `sidePanel` names, if any. */
  readonly Side?: FunctionComponent
  readonly commands: ReadonlyArray<Command>
  /** With it, the list of keys gives the commands a section of their own. */
  readonly commandsTitle?: string
  /** How the arrow keys move a selection, for the list of keys. */
  readonly selectionKeys: ReadonlyArray<readonly [label: string, keys: string]>
  /** Whether comments stand in a margin, which the person can hide. */
  readonly hasMargin: boolean
  /** What the header says after the title: where the subject is, or which of its files is open. */
  readonly location: () => { readonly text: string; readonly isOpenFile?: boolean } | undefined
  /** Says that the content has changed at its source. Without it, the changed files are named. */
  readonly changeNotice: () => string | undefined
  /** The paths under review, in the order in which they are read. */
  readonly paths: () => ReadonlyArray<string>
  readonly currentPath: () => string | undefined
  /** Brings a comment's text into view, wherever in the review it is. */
  readonly reveal: (note: Note) => void
  /** Whether a comment belongs with content that is not on the screen, so that the dock leaves it out. */
  readonly isElsewhere: (note: Note) => boolean
  /** Says why a comment is in the dock and not beside its text. */
  readonly whyDocked?: (note: Note) => string | undefined
}

/** The kind of this page's review. The entry point sets it before anything else runs. */
export let kind: Kind

export const setKind = (chosen: Kind): void => {
  kind = chosen
}
