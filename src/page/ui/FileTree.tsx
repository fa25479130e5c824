import { type Signal, useSignal } from "@preact/signals"
import { ChevronDown, ChevronRight, FileText } from "lucide-preact"
import type { ComponentChildren } from "preact"
import { useLayoutEffect, useMemo, useRef } from "preact/hooks"
import { filterOf, type TreeRow, treeRows, visibleRows } from "../../domain/targets/fileTree.ts"
import { numeral, oneLine } from "../../domain/text/text.ts"
import { ChangeCount, CommentCount } from "./Counts.tsx"

const ROW_HEIGHT = 28
// Rows are made for one screen and a batch either side, so that 10,000 files cost what 60 do.
const BATCH = 10

interface Props {
  /** Relative paths with `/`. The tree is built again whenever this is another array. */
  readonly files: ReadonlyArray<string>
  readonly current: string | undefined
  readonly counts: ReadonlyMap<string, number>
  /** The number of changes in each file. */
  readonly changes?: ReadonlyMap<string, number>
  /** The text in the filter box, for a view that follows it or sets it. */
  readonly filter?: Signal<string>
  readonly onOpen: (file: string) => void
  /** What stands before a file's name instead of the usual icon. */
  readonly iconOf?: (file: string) => ComponentChildren
  /** What stands at the end of a file's row. */
  readonly detailOf?: (file: string) => ComponentChildren
}

/** Files by folder, with a filter and the number of comments on each. */
export const FileTree = ({ files, current, counts, changes, onOpen, iconOf, detailOf, filter: given }: Props) => {
  const scroller = useRef<HTMLDivElement>(null)
  const own = useSignal("")
  const filter = given ?? own
  const closed = useSignal<ReadonlySet<string>>(new Set())
  const batch = useSignal(0)
  const all = useMemo(() => treeRows(files), [files])
  const rows = useMemo(() => visibleRows(all, filter.value, closed.value), [all, filter.value, closed.value])
  const drawn = Math.ceil(Math.max(screen.height, innerHeight) / ROW_HEIGHT) + 2 * BATCH
  const first = Math.max(0, Math.min((batch.value - 1) * BATCH, rows.length - drawn))

  useLayoutEffect(() => {
    const list = scroller.current as HTMLElement
    const top = rows.findIndex(({ path }) => path === current) * ROW_HEIGHT
    const reveal = (): void => {
      if (top >= 0 && (top < list.scrollTop || top + ROW_HEIGHT > list.scrollTop + list.clientHeight))
        list.scrollTop = top - list.clientHeight / 2
    }
    reveal()
    // The document's contents come a moment later and take some of the room. Once the person acts, the list is theirs.
    const sizes = new ResizeObserver(reveal)
    const listening = new AbortController()
    const stop = (): void => {
      sizes.disconnect()
      listening.abort()
    }
    sizes.observe(list)
    for (const type of ["wheel", "pointerdown", "focusin"])
      list.parentElement?.addEventListener(type, stop, { passive: true, signal: listening.signal })
    return stop
  }, [current, all])

  const isFiltered = filterOf(filter.value) !== undefined
  const isClosed = (path: string): boolean => !isFiltered && closed.value.has(path)

  const press = ({ path, isFolder }: TreeRow): void => {
    const next = new Set(closed.value)
    if (!isFolder) onOpen(path)
    else closed.value = next.delete(path) ? next : next.add(path)
  }

  const countOf = ({ path, isFolder }: TreeRow, counts: Props["counts"]): number | undefined =>
    isFolder && isClosed(path)
      ? [...counts].reduce((sum, [file, count]) => sum + (file.startsWith(path) ? count : 0), 0)
      : counts.get(path)

  const openFirst = ({ key, isComposing }: KeyboardEvent): void => {
    const match = key === "Enter" && !isComposing && rows.find(({ isFolder }) => !isFolder)
    if (match) onOpen(match.path)
  }

  return (
    <div class="file-tree">
      <h2>
        Files · {isFiltered && `${numeral(rows.filter(({ isFolder }) => !isFolder).length)} of `}
        {numeral(files.length)}
      </h2>
      <input
        type="search"
        aria-label="Filter files"
        placeholder="Filter files"
        value={filter.value}
        onInput={({ currentTarget }) => {
          filter.value = currentTarget.value
          scroller.current?.scrollTo(0, 0)
        }}
        onKeyDown={openFirst}
      />
      <div
        ref={scroller}
        class="rows"
        onScroll={({ currentTarget }) => {
          batch.value = Math.floor(currentTarget.scrollTop / ROW_HEIGHT / BATCH)
        }}
      >
        <ul class="entries" style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
          {rows.slice(first, first + drawn).map((row) => (
            <li key={row.path}>
              <button
                type="button"
                title={row.path}
                style={{ "--depth": row.depth }}
                aria-current={row.path === current ? "page" : undefined}
                aria-expanded={row.isFolder ? !isClosed(row.path) : undefined}
                onClick={() => press(row)}
              >
                {row.isFolder && (isClosed(row.path) ? <ChevronRight /> : <ChevronDown />)}
                {!row.isFolder && (iconOf?.(row.path) ?? <FileText />)}
                <span>
                  <bdi>{oneLine(row.name) || "/"}</bdi>
                </span>
                {changes && <ChangeCount count={countOf(row, changes)} />}
                <CommentCount count={countOf(row, counts)} />
                {!row.isFolder && detailOf?.(row.path)}
              </button>
            </li>
          ))}
        </ul>
        {rows.length === 0 && files.length > 0 && <p class="none">No file matches.</p>}
      </div>
    </div>
  )
}
