import { useSignal } from "@preact/signals"
import { useEffect, useRef } from "preact/hooks"
import type { Box, Size } from "../../../../domain/pictures/box.ts"
import { boxBetween, fitted } from "../../../../domain/pictures/geometry.ts"
import type { Span } from "../../../../domain/text/lines.ts"
import { BoxLayer } from "../../../pictures/BoxLayer.tsx"
import { boxedOn, pictureNamed } from "../../../pictures/loading.ts"
import { commentOnBox, marksWhere } from "../../../pictures/marks.ts"
import type { Surface } from "../../../rendering/surface.ts"
import { call } from "../../../state/call.ts"
import type { Shown } from "../../../state/documents.ts"
import { complain } from "../../../state/toasts.ts"
import { listen } from "../../../ui/listen.ts"
import { BOXABLE } from "./boxable.ts"
import "./textPictures.css"

/** Anything smaller is a badge or a sign in a line of text. */
const LEAST_SIDE = 40

export interface Props {
  readonly article: HTMLElement
  /** A new one each time that the text's DOM changes. */
  readonly mounted: { readonly surface: Surface }
  readonly document: Shown
}

const sourceOf = (image: HTMLImageElement, surface: Surface): Span | undefined => {
  const range = new Range()
  range.selectNode(image.closest("[data-s]") ?? image)
  return surface.spanOf(range)
}

/** An SVG's own size is known only once it is stored, and may be another than the browser gave it. */
const rescaled = (box: Box, from: Size, to: Size): Box => {
  const [across, down] = [to.width / from.width, to.height / from.height]
  return boxBetween(
    to,
    { x: box.x * across, y: box.y * down },
    { x: (box.x + box.width) * across, y: (box.y + box.height) * down }
  )
}

const Layer = ({
  image,
  origin,
  mounted,
  document
}: Props & { readonly image: HTMLImageElement; readonly origin: DOMRect }) => {
  const frame = image.getBoundingClientRect()
  const source = sourceOf(image, mounted.surface)
  if (!source || image.naturalWidth === 0 || Math.min(frame.width, frame.height) < LEAST_SIDE) return null
  const { path, hash, text } = document
  const address = image.dataset.src ?? ""
  const reference = /^data:/i.test(address) ? undefined : address
  const natural = { width: image.naturalWidth, height: image.naturalHeight }
  // A browser's size for an SVG may be far smaller than it is drawn, which would make the box coarse.
  const size = /\.svg([?#]|$)|^data:image\/svg/i.test(address)
    ? { width: Math.round(frame.width), height: Math.round((frame.width * natural.height) / natural.width) }
    : natural
  const { x, y, width, height } = fitted(size, frame)

  const marks = marksWhere(
    ({ anchor, span, isBoxOutdated }, boxed) =>
      anchor?.path === path &&
      !isBoxOutdated &&
      boxed.reference === reference &&
      span !== undefined &&
      span.start < source.end &&
      source.start < span.end
  )
  const onBox = (box: Box): void =>
    void call("picture", { path, reference: address })
      .then(pictureNamed)
      .then((picture) => {
        const boxed = { ...boxedOn(picture, rescaled(box, size, picture.size)), reference }
        commentOnBox({ type: "text", path, hash, ...source, quote: text.slice(source.start, source.end), boxed })
      }, complain)

  return (
    <div style={{ left: `${x - origin.x}px`, top: `${y - origin.y}px`, width: `${width}px`, height: `${height}px` }}>
      <BoxLayer label={image.alt || "the picture"} size={size} marks={marks} onBox={onBox} image={image} />
    </div>
  )
}

/** Lays boxes over the pictures of a text that are on the screen. They are no part of the text, so its offsets hold. */
export const TextPictures = (props: Props) => {
  const { article, mounted } = props
  const ref = useRef<HTMLDivElement>(null)
  const near = useSignal<ReadonlyArray<HTMLImageElement>>([])

  useEffect(() => {
    const inView = new Set<Element>()
    const images = [...article.querySelectorAll<HTMLImageElement>(BOXABLE)]
    const update = (): void => {
      near.value = images.filter((image) => inView.has(image))
    }
    const sizes = new ResizeObserver(update)
    const sights = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target)
      update()
    })
    for (const element of [article, ...images]) sizes.observe(element)
    for (const image of images) sights.observe(image)
    // A wide table scrolls by itself.
    const stop = listen(article, ["scroll", "load"], update)
    return () => {
      sizes.disconnect()
      sights.disconnect()
      stop()
    }
  }, [mounted])

  const images = near.value.filter(({ isConnected }) => isConnected)
  const origin = ref.current?.getBoundingClientRect()
  return (
    <div ref={ref} class="text-pictures">
      {origin && images.map((image) => <Layer key={image} image={image} origin={origin} {...props} />)}
    </div>
  )
}
