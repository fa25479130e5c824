import { computed, type Signal, signal } from "@preact/signals"
import type { ListedFile, Side, SideText } from "../../../domain/diff/model.ts"
import type { MovedLines } from "../../../domain/diff/movedLines.ts"
import { blocksOf, type LineRange, splitRows, unifiedRows } from "../../../domain/diff/rows.ts"
import { hunksOf, shownHunks } from "../../../domain/diff/rowsOfPatch.ts"
import { isViewedIn } from "../../../domain/diff/viewed.ts"
import { lineStarts } from "../../../domain/text/lines.ts"
import { messageOf } from "../../../domain/text/text.ts"
import { keptSignal } from "../../state/kept.ts"
import { view } from "../../state/review.ts"
import { computedData } from "../../state/signals.ts"
import { hidesWhitespace, isSplit } from "./options.ts"
import { type Pin, pinsOf } from "./pins.ts"
import { pattern } from "./query.ts"

export interface FileSource {
  /** Whether it compares two revisions. */
  readonly isBetween: boolean
  /** Names this version of the file in this comparison, for the tab to remember how it was arranged. */
  readonly name: string
  /** Absent if that depends on whether it is viewed or generated. */
  readonly startsFolded: boolean | undefined
  /** Whether more than the hunks can be had. */
  readonly hasContext: boolean
  readonly patch: () => Promise<string>
  readonly side: (side: Side) => Promise<SideText>
}

export interface Text extends SideText {
  readonly starts: ReadonlyArray<number>
  readonly lines: ReadonlyArray<string>
}

export type Sides = Readonly<Record<Side, Text>>

const NO_TEXT: SideText = { text: "", hash: "", isWhole: true }

const THREAD_CONTEXT = 2

let made = 0

const indexed = (side: SideText): Text => ({
  ...side,
  starts: lineStarts(side.text),
  lines: side.text === "" ? [] : side.text.replace(/\n$/, "").split("\n")
})

/** One changed file: what has been loaded of it, and how the person has arranged it. Rows are made on first use. */
export class DiffFile {
  /** Tells it from another version of the same path. */
  readonly key = ++made
  readonly patch: Signal<string | undefined>
  readonly sides = signal<Sides | undefined>(undefined)
  readonly problem = signal<string | undefined>(undefined)
  /** Set some time after the first screen, if a block has moved out of it or into it. */
  readonly moved = signal<MovedLines | undefined>(undefined)
  /** Until its texts have come, or have failed to. */
  readonly awaitsSides = signal(true)
  /** Context that the person asked for. */
  readonly expanded: Signal<ReadonlyArray<LineRange>>
  /** Set once the person has folded or unfolded it. */
  readonly fold: Signal<boolean | undefined>
  /** Set once the person has asked for the lines of a stub. */
  private readonly isAskedFor: Signal<boolean>
  private lastPins: ReadonlyArray<Pin> = []
  private loadingPatch: Promise<void> | undefined
  private loadingSides: Promise<void> | undefined

  constructor(
    readonly change: ListedFile,
    patch: string | undefined,
    private readonly source: FileSource
  ) {
    this.patch = signal(change.stub ? undefined : patch)
    this.expanded = keptSignal<ReadonlyArray<LineRange>>(`expanded ${source.name}`, [])
    this.fold = keptSignal<boolean | undefined>(`folded ${source.name}`, undefined)
    this.isAskedFor = keptSignal(`loaded ${source.name}`, false)
  }

  readonly isViewed = computed(() => isViewedIn(view.value.diff?.viewed, this.change))
  readonly isFolded = computed(
    () => this.fold.value ?? this.source.startsFolded ?? (this.isViewed.value || this.change.generated === true)
  )

  /** Added, deleted and unchanged files have one side, and get the whole width. */
  readonly isSplit = computed(
    () => isSplit.value && this.hasBothSides && !this.isUnchanged && this.change.whole !== "unchanged"
  )

  readonly canExpand = computed(() => this.source.hasContext && this.sides.value?.new.isWhole !== false)

  private readonly allHunks = computed(() => hunksOf(this.patch.value ?? "", hidesWhitespace.value))
  readonly hunks = computed(() =>
    this.change.whole
      ? this.allHunks.value
      : shownHunks(this.allHunks.value, hidesWhitespace.value ? pattern.value : undefined)
  )

  readonly pins = computedData((): ReadonlyArray<Pin> => {
    const ground = { sides: this.sides.value, isBetween: this.source.isBetween }
    this.lastPins = pinsOf(this.change.path, ground, this.lastPins)
    return this.lastPins
  })

  readonly rows = computed(() => {
    if (this.patch.value === undefined) return []
    const sides = this.canExpand.value ? this.sides.value : undefined
    // Between revisions, a thread is often far from any hunk.
    const more = this.source.isBetween ? THREAD_CONTEXT : 0
    const around = this.pins.value.map(({ side, first, last }) => ({ side, first: first - more, last: last + more }))
    const wanted = [...this.expanded.value, ...around]
    const rows = splitRows(this.hunks.value, {
      hasTail: this.canExpand.value && this.hasBothSides,
      lines: sides && { old: sides.old.lines, new: sides.new.lines },
      shows: (old, added) =>
        wanted.some(({ side, first, last }) => {
          const line = side === "old" ? old : added
          return first <= line && line <= last
        })
    })
    return this.isSplit.value ? rows : unifiedRows(rows)
  })

  readonly blocks = computed(() => blocksOf(this.rows.value))

  /** It is only there for its threads. */
  get isUnchanged(): boolean {
    return this.change.course === "unchanged"
  }

  get hasBothSides(): boolean {
    return this.change.status !== "added" && this.change.status !== "deleted"
  }

  /** A failure is shown in the file's place, where it can be tried again. */
  loadPatch(): Promise<void> {
    if (this.patch.peek() !== undefined) return Promise.resolve()
    this.problem.value = undefined
    // A secret is asked for each time.
    if (this.change.stub && !this.change.secret) this.isAskedFor.value = true
    this.loadingPatch ??= this.source
      .patch()
      .then((patch) => {
        // Until a secret was asked for, its sides were empty.
        if (this.change.secret) this.loadingSides = undefined
        this.patch.value = patch
      })
      .catch((error) => {
        this.loadingPatch = undefined
        this.problem.value = messageOf(error)
      })
    return this.loadingPatch
  }

  /** For work in the background, whose failure is not the file's to show. */
  async readPatch(): Promise<string> {
    await this.loadingPatch
    this.patch.value ??= await this.source.patch()
    return this.patch.value
  }

  /** As for `loadPatch`, except that a stub waits to be asked for. */
  async prepare(): Promise<void> {
    if (!this.change.stub || this.isAskedFor.peek()) await this.loadPatch()
  }

  loadSides(): Promise<void> {
    const { status } = this.change
    this.loadingSides ??= Promise.all([
      status === "added" ? NO_TEXT : this.source.side("old"),
      status === "deleted" ? NO_TEXT : this.source.side("new")
    ]).then(
      ([old, added]) => {
        this.sides.value = { old: indexed(old), new: indexed(added) }
        this.awaitsSides.value = false
      },
      (error) => {
        this.loadingSides = undefined
        this.awaitsSides.value = false
        throw error
      }
    )
    return this.loadingSides
  }

  async expand(first: number, last: number): Promise<void> {
    await this.loadSides()
    this.expanded.value = [...this.expanded.peek(), { side: "new", first, last }]
  }
}
