import type { Machine } from "../../machine/hostHomes.ts"
import type { Launcher } from "./launcher.ts"

// What `setup` does for one agent, as data. A path is relative to the agent's folder, unless it is absolute or starts `~/`.

/** One addition to a settings file of the person's: TOML if its name says so, else JSON, with or without comments. */
export interface Entry {
  /** The names that the file can have, the one that the agent prefers first. The last is made if there is none. */
  readonly files: readonly [string, ...Array<string>]
  readonly path: readonly [string, ...Array<string>]
  /** An `item` joins the list at the path. A `value` is the setting itself, and never replaces the person's own. */
  readonly as: "item" | "value"
  readonly value: unknown
  /** The person or the agent may give it another value, such as by allowing a tool. That one then stands for ours. */
  readonly mayBeChanged?: true
}

/** Something to look for in the agent's files. Our own entries and files never count. */
export interface Sign {
  readonly file: string
  /** The setting that gives it away, and what its JSON matches. Without this, the file being there is enough. */
  readonly setting?: { readonly path: ReadonlyArray<string>; readonly matches: RegExp }
  /** A sentence that tells the person what to do. The file is named beside it. */
  readonly fix: string
}

export interface Wiring {
  /** What is typed after `setup`. */
  readonly name: string
  readonly title: string
  /** The agent is installed if one of these is on the PATH, or if its folder exists. */
  readonly programs: ReadonlyArray<string>
  /** The folder of its personal settings, by its own variables. */
  readonly folder: (place: Machine) => string
  /** Folders that are ours, each a copy of this folder of `dist`. The first holds the launcher. */
  readonly copies?: Readonly<Record<string, string>>
  /** Files that are ours, and their texts. One of them may take the place of a copied one. */
  readonly files?: (launcher: Launcher) => Readonly<Record<string, string>>
  readonly entries?: (launcher: Launcher) => ReadonlyArray<Entry>
  /** The original Plannotator's wiring, or one made by hand. With ours beside it a plan would open twice. */
  readonly original?: (place: Machine) => ReadonlyArray<Sign>
  /** Settings that keep the agent from using our wiring. */
  readonly switchedOff?: ReadonlyArray<Sign>
  /** What the person does once it is set up. */
  readonly next: string
}

/** Matches the JSON of a hook whose command is `plannotator`, by any path. */
export const RUNS_PLANNOTATOR =
  /"(?:command|bash|powershell)":"(?:[^"\\]|\\.)*(?<![\w.-])plannotator(?:\.\w+)?(?:[\s"']|\\")/

/** A hook on this event that runs `plannotator`. */
export const hookSign = (file: string, event: string): Sign => ({
  file,
  setting: { path: ["hooks", event], matches: RUNS_PLANNOTATOR },
  fix: `Take the hook that runs plannotator out of hooks.${event}.`
})
