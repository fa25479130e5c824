import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { IMAGE_TYPES, localPathOf, mayBeServed } from "../../../domain/protocol/serving.ts"
import type { Review } from "../../../domain/review/review.ts"
import type { Document } from "../../../domain/review/subject.ts"
import { extensionOf } from "../../../domain/targets/fileTypes.ts"
import { keepRecent } from "../../../domain/text/recent.ts"
import { work } from "../../work/work.ts"
import { FramedPages } from "./FramedPages.ts"

const TEXTS_REMEMBERED = 1000

// It spares most documents a parse. Markdown has no image without one of these.
const MAY_HOLD_IMAGE = /!\[|<[a-z][^>]*\bsrc/i

/** Finds the files that a document shows or runs. */
export class Assets extends Effect.Service<Assets>()("Assets", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const pages = yield* FramedPages
    const imagesByText = new Map<string, ReadonlyArray<string>>()

    /** The real path that a link or an image leads to, if that file may be served. */
    const fileFor = Effect.fn("Assets.fileFor")(function* ({ subject }: Review, from: string, reference: string) {
      const roots = subject.files?.roots ?? []
      const local = localPathOf(reference)
      if (local === undefined) return undefined
      // As on a forge, a path that starts with `/` is first looked for from the repository's root.
      const candidates = [
        ...(local.startsWith("/") ? roots.map((root) => path.join(root, local)) : []),
        path.resolve(path.dirname(from), local)
      ]
      const file = yield* Effect.orElseSucceed(Effect.firstSuccessOf(candidates.map(fs.realPath)), () => undefined)
      return file !== undefined && mayBeServed(file, from, roots) ? file : undefined
    })

    const isImage = (name: string | undefined): name is string => extensionOf(name ?? "") in IMAGE_TYPES

    const imagesIn = (text: string) =>
      Effect.map(MAY_HOLD_IMAGE.test(text) ? work("references", text) : Effect.succeed([]), (references) =>
        references.filter((reference) => isImage(localPathOf(reference)))
      )

    /** Their real paths. `text` is read only if this document was not parsed lately. */
    const of = Effect.fn("Assets.of")(function* <E>(
      review: Review,
      document: Document,
      text: Effect.Effect<string, E>
    ) {
      if (document.format === "html") return yield* pages.filesOf(review, document, text)
      if (document.format !== "markdown") return []
      const images = imagesByText.get(document.hash) ?? (yield* Effect.flatMap(text, imagesIn))
      keepRecent(imagesByText, TEXTS_REMEMBERED, document.hash, images)
      const files = yield* Effect.forEach(images, (reference) => fileFor(review, document.path, reference))
      return [...new Set(files.filter(isImage))]
    })

    return { fileFor, of }
  })
}) {}
