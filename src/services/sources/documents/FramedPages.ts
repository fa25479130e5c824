import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import type { PageAssets } from "../../../domain/html/htmlPage.lazy.ts"
import { BRIDGE_FILE } from "../../../domain/protocol/frameProtocol.ts"
import { assetTypeOf, localPathOf, mayBeServed } from "../../../domain/protocol/serving.ts"
import type { Review } from "../../../domain/review/review.ts"
import type { Document } from "../../../domain/review/subject.ts"
import { extensionOf, MEGABYTE } from "../../../domain/targets/fileTypes.ts"
import { keepRecent } from "../../../domain/text/recent.ts"
import { Directory } from "../../Directory.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { work } from "../../work/work.ts"

/** One HTML document as it is shown. Under `prefix`, `file/` is the review's root, and `site/` the page's own `/`. */
export interface Frame {
  readonly review: Review
  readonly document: Document
  readonly prefix: string
}

const MOST_ASSETS = 5000
const MOST_ASSET_BYTES = 50 * MEGABYTE
const FRAMES_REMEMBERED = 32
const PARSES_REMEMBERED = 2000
const ORIGIN = "http://frame.invalid"

export const isFramed = ({ format }: Document): boolean => format === "html"

const htmlTools = Effect.promise(() => import("../../../domain/html/htmlPage.lazy.ts"))

/** An HTML file, and the assets that it refers to, directly or through its styles and modules. */
export class FramedPages extends Effect.Service<FramedPages>()("FramedPages", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const contents = yield* ContentStore
    const directory = yield* Directory
    const referredByFrame = new Map<string, ReadonlySet<string>>()
    const parsed = new Map<string, ReadonlyArray<string>>()

    const rootsOf = ({ review }: Frame): ReadonlyArray<string> => review.subject.files?.roots ?? []

    /** From the document's folder up to the root. */
    const foldersAbove = (frame: Frame): ReadonlyArray<string> => {
      const folders = [path.dirname(frame.document.path)]
      for (let folder = folders[0] as string; !rootsOf(frame).includes(folder) && folder !== path.dirname(folder); ) {
        folder = path.dirname(folder)
        folders.push(folder)
      }
      return folders
    }

    /** The path of the frame's URL. It mirrors the disk, so that relative references need no rewriting. */
    const addressOf = (frame: Frame): string => {
      const names = path.relative(foldersAbove(frame).at(-1) as string, frame.document.path).split(path.sep)
      return `${frame.prefix}file/${names.map(encodeURIComponent).join("/")}`
    }

    const resolved = (references: ReadonlyArray<string>, from: string): ReadonlyArray<string> =>
      references.flatMap((reference) => {
        const url = URL.canParse(reference, ORIGIN + from) ? new URL(reference, ORIGIN + from) : undefined
        return url?.origin === ORIGIN ? url.pathname : []
      })

    /** The real path of what an address names, if it is an asset that may be served. */
    const fileAt = Effect.fn("FramedPages.fileAt")(function* (frame: Frame, address: string) {
      const local = address.startsWith(frame.prefix) ? localPathOf(address.slice(frame.prefix.length)) : undefined
      const [, space, name = ""] = /^(file|site)\/(.+)/s.exec(local ?? "") ?? []
      // A built site's `/` is some folder above its page, and the nearest that has the file is taken for it.
      const folders = space ? foldersAbove(frame).slice(space === "file" ? -1 : 0) : []
      for (const folder of assetTypeOf(name) ? folders : []) {
        const file = yield* Effect.orElseSucceed(fs.realPath(path.join(folder, name)), () => undefined)
        if (file === undefined) continue
        const { type, size } = yield* fs.stat(file)
        const isAsset = type === "File" && size <= MOST_ASSET_BYTES && assetTypeOf(file) !== undefined
        return isAsset && mayBeServed(file, frame.document.path, rootsOf(frame)) ? file : undefined
      }
      return undefined
    })

    const holdsReferences = (address: string): boolean => [".css", ".js", ".mjs"].includes(extensionOf(address))

    const read = Effect.fn("FramedPages.read")(
      function* (frame: Frame, address: string) {
        const file = yield* fileAt(frame, address)
        if (file === undefined) return undefined
        const bytes = yield* fs.readFile(file)
        if (!holdsReferences(address)) return { file, bytes, body: bytes, referred: [] }
        const { collecting, rewriteStyle, rewriteScript } = yield* htmlTools
        const rewrite = extensionOf(address) === ".css" ? rewriteStyle : rewriteScript
        const references: Array<string> = []
        const text = new TextDecoder().decode(bytes)
        const rewritten = rewrite(text, collecting(frame.prefix, references))
        // The very bytes, where possible: the page may check their hash.
        return { file, bytes, body: rewritten === text ? bytes : rewritten, referred: resolved(references, address) }
      },
      Effect.orElseSucceed(() => undefined)
    )

    /** The addresses that a page names itself. */
    const namedBy = (frame: Frame, { base, references }: PageAssets): ReadonlyArray<string> =>
      resolved(references, resolved([base], addressOf(frame))[0] ?? addressOf(frame))

    /** Parses once for each `version` of what is at an address. */
    const namedAt = Effect.fn("FramedPages.namedAt")(function* <E>(
      version: string,
      parse: Effect.Effect<ReadonlyArray<string>, E>
    ) {
      return keepRecent(parsed, PARSES_REMEMBERED, version, parsed.get(version) ?? (yield* parse))
    })

    /** Adds what the styles and modules among some addresses refer to, and so on. */
    const reachedFrom = Effect.fn("FramedPages.reachedFrom")(function* (frame: Frame, named: ReadonlyArray<string>) {
      const referred = new Set(named)
      // A set's iteration takes in what is added on the way.
      for (const address of referred) {
        if (!holdsReferences(address) || referred.size > MOST_ASSETS) continue
        const file = yield* Effect.orElseSucceed(fileAt(frame, address), () => undefined)
        if (file === undefined) continue
        const parse = Effect.map(read(frame, address), (found) => found?.referred ?? [])
        for (const next of yield* namedAt(`${address} ${directory.facts(file)?.stamp}`, parse)) referred.add(next)
      }
      return referred
    })

    /** The marked page. It also works out afresh which assets the frame may have. */
    const page = Effect.fn("FramedPages.page")(function* (frame: Frame) {
      const source = yield* contents.text(frame.review.id, frame.document.hash)
      const { body, assets } = yield* work("frame", source, frame.prefix, frame.prefix + BRIDGE_FILE)
      keepRecent(referredByFrame, FRAMES_REMEMBERED, frame.prefix, yield* reachedFrom(frame, namedBy(frame, assets)))
      return body
    })

    const asset = Effect.fn("FramedPages.asset")(function* (frame: Frame, address: string) {
      if (!referredByFrame.has(frame.prefix)) yield* page(frame)
      return referredByFrame.get(frame.prefix)?.has(address) ? yield* read(frame, address) : undefined
    })

    /** The real paths of all the assets that a page's frame would be served now. */
    const filesOf = Effect.fn("FramedPages.filesOf")(function* <E>(
      review: Review,
      document: Document,
      source: Effect.Effect<string, E>
    ) {
      const frame = { review, document, prefix: "/any/" }
      const parse = Effect.flatMap(source, (text) =>
        Effect.map(work("assets", text, frame.prefix), (assets) => namedBy(frame, assets))
      )
      const referred = yield* reachedFrom(frame, yield* namedAt(`${addressOf(frame)} ${document.hash}`, parse))
      const files = yield* Effect.allSuccesses([...referred].map((address) => fileAt(frame, address)))
      return [...new Set(files.filter((file) => file !== undefined))]
    })

    const unshown = Effect.fn("FramedPages.unshown")(function* ({ id }: Review, hash: string) {
      return yield* work("unshown", yield* contents.text(id, hash))
    })

    return { addressOf, page, asset, filesOf, unshown }
  })
}) {}
