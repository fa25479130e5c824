import { useSignal } from "@preact/signals"
import { ZoomIn, ZoomOut } from "lucide-preact"
import type { MadeOn, Side } from "../../domain/diff/model.ts"
import type { Box, Size } from "../../domain/pictures/box.ts"
import { sizeLabel } from "../../domain/pictures/geometry.ts"
import { madeOn } from "../../domain/review/madeOn.ts"
import { toggle } from "../state/signals.ts"
import { Button, IconButton } from "../ui/Button.tsx"
import { BoxLayer } from "./BoxLayer.tsx"
import { Frame, Room } from "./Frame.tsx"
import { boxedOn, type Loaded, type Picture } from "./loading.ts"
import { commentOnBox, marksWhere } from "./marks.ts"

/** One version of a picture that is a file. */
export interface Version {
  /** Absent for a picture that is not compared with another. */
  readonly label?: "Before" | "After" | "Added" | "Deleted" | undefined
  readonly loaded: Loaded
  /** The side that a box on it names. */
  readonly side?: Side | undefined
  /** The commits in view, which such a box names too. */
  readonly run?: MadeOn | undefined
}

type Shown = Version & { readonly loaded: Picture }

const isShown = (version: Version): version is Shown => "name" in version.loaded

const nameOf = ({ label }: Version, path: string): string => (label ? `${path}, ${label.toLowerCase()}` : path)

const Boxes = ({ version, path }: { readonly version: Shown; readonly path: string }) => {
  const { loaded: picture, side, run } = version
  const marks = marksWhere(
    ({ anchor }, boxed) =>
      anchor !== undefined && [anchor.path, madeOn(anchor)?.path].includes(path) && boxed.picture === picture.name
  )
  const onBox = (box: Box): void =>
    commentOnBox({ type: "file", path, madeOn: run, boxed: { ...boxedOn(picture, box), side } })
  const label = version.label ? `the picture ${version.label.toLowerCase()}` : "the picture"
  return <BoxLayer label={label} size={picture.size} marks={marks} onBox={onBox} />
}

const Caption = ({ version }: { readonly version: Version }) => (
  <figcaption>
    {version.label && <strong data-label={version.label}>{version.label}</strong>}
    {"name" in version.loaded ? sizeLabel(version.loaded.size) : version.loaded.problem}
  </figcaption>
)

interface OverlaidProps {
  readonly before: Shown
  readonly after: Shown
  readonly room: Size
  readonly path: string
}

/** A box goes on whichever of the two shows more. */
const Overlaid = ({ before, after, room, path }: OverlaidProps) => {
  const share = useSignal(50)
  const boxed = share.value < 50 ? before : after
  return (
    <figure class="overlaid">
      <figcaption>
        <strong data-label="Before">Before</strong>
        <input
          type="range"
          aria-label="Fade from before to after"
          value={share.value}
          onInput={({ currentTarget }) => {
            share.value = currentTarget.valueAsNumber
          }}
        />
        <strong data-label="After">After</strong>
      </figcaption>
      <Room size={room}>
        {[before, after].map((version) => (
          <Frame
            key={version.label}
            picture={version.loaded}
            room={room}
            alt={nameOf(version, path)}
            // The earlier one fades too, or what was removed would show through what is now transparent.
            opacity={version === after ? share.value / 100 : Math.min(1, (100 - share.value) / 10)}
          >
            {version === boxed && <Boxes version={version} path={path} />}
          </Frame>
        ))}
      </Room>
    </figure>
  )
}

/** A picture, or two versions of one, side by side or overlaid. Each takes boxes. */
export const Pictures = ({ versions, path }: { readonly versions: ReadonlyArray<Version>; readonly path: string }) => {
  const wantsOverlay = useSignal(false)
  const isActualSize = useSignal(false)
  const shown = versions.filter(isShown)
  const [before, after] = shown
  const most = (key: keyof Size): number => Math.max(...shown.map(({ loaded }) => loaded.size[key]))
  const room = { width: most("width"), height: most("height") }
  const mode = (label: string, isOverlay: boolean) => (
    <Button
      label={label}
      class="plain"
      aria-pressed={wantsOverlay.value === isOverlay}
      onClick={() => {
        wantsOverlay.value = isOverlay
      }}
    />
  )
  return (
    <div class="pictures" data-actual={isActualSize.value} data-pair={after !== undefined}>
      {before && (
        <div class="picture-tools">
          {after && mode("Side by side", false)}
          {after && mode("Overlaid", true)}
          <IconButton
            label="Actual size"
            icon={isActualSize.value ? ZoomOut : ZoomIn}
            aria-pressed={isActualSize.value}
            onClick={() => toggle(isActualSize)}
          />
        </div>
      )}
      {before && after && wantsOverlay.value ? (
        <Overlaid before={before} after={after} room={room} path={path} />
      ) : (
        versions.map((version) => (
          <figure key={version.label}>
            <Caption version={version} />
            {isShown(version) && (
              <Room size={room}>
                <Frame picture={version.loaded} room={room} alt={nameOf(version, path)}>
                  <Boxes key={version.loaded.name} version={version} path={path} />
                </Frame>
              </Room>
            )}
          </figure>
        ))
      )}
    </div>
  )
}
