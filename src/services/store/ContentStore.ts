import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { schemaReason } from "../../domain/errors/reason.ts"
import { Unreadable } from "../../domain/errors/target.ts"
import { PICTURE_NAME } from "../../domain/pictures/formats.ts"
import type { Content, Document } from "../../domain/review/subject.ts"
import * as Schema from "../../domain/Schema.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { hasReason, PRIVATE_FOLDER, readingFrom, sha256, syncFolder, writeAtomically, writing } from "../files.ts"
import { pictureNameOf } from "../pictures/naming.ts"
import { ReviewStore } from "./ReviewStore.ts"

/** A review's texts, each in a file named by its hash. */
export class ContentStore extends Effect.Service<ContentStore>()("ContentStore", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const store = yield* ReviewStore
    const pathOf = (id: ReviewId, name: string): string => path.join(store.folderOf(id), "content", name)

    /** What is stored under a name is never replaced. */
    const putAs = Effect.fn("ContentStore.putAs")(function* (id: ReviewId, name: string, content: string | Uint8Array) {
      const file = pathOf(id, name)
      yield* Effect.gen(function* () {
        if (yield* fs.exists(file)) return
        // Not recursive, so that a review which was forgotten meanwhile does not come back.
        yield* fs
          .makeDirectory(path.dirname(file), { mode: PRIVATE_FOLDER.mode })
          .pipe(Effect.catchIf(hasReason("AlreadyExists"), () => Effect.void))
        yield* writeAtomically(fs, file, content)
        yield* syncFolder(fs, path.dirname(file))
      }).pipe(writing(file))
    })

    /** Gives the text's name, which is its hash. */
    const put = (id: ReviewId, text: string) => {
      const hash = sha256(text)
      return Effect.as(putAs(id, hash, text), hash)
    }

    /** Gives the picture's name. `file` is what an error calls it. */
    const putPicture = (id: ReviewId, picture: Uint8Array, file: string) =>
      Effect.tap(pictureNameOf(picture, file), (name) => putAs(id, name, picture))

    const bytes = (id: ReviewId, name: string) => fs.readFile(pathOf(id, name)).pipe(readingFrom(pathOf(id, name)))

    const text = (id: ReviewId, hash: string) =>
      Effect.map(bytes(id, hash), (content) =>
        Buffer.from(content.buffer, content.byteOffset, content.length).toString()
      )

    const has = (id: ReviewId, name: string) => fs.exists(pathOf(id, name)).pipe(readingFrom(pathOf(id, name)))

    /** Decodes the JSON that is stored under this name. */
    const decoding =
      <A, I>(schema: Schema.Schema<A, I>, id: ReviewId, name: string) =>
      (stored: string) =>
        Effect.mapError(
          Schema.decode(Schema.parseJson(schema))(stored),
          (error) => new Unreadable({ path: pathOf(id, name), reason: schemaReason(error) })
        )

    const json = <A, I>(schema: Schema.Schema<A, I>, id: ReviewId, name: string) =>
      Effect.flatMap(text(id, name), decoding(schema, id, name))

    const putDocuments = (id: ReviewId, contents: ReadonlyArray<Content>) =>
      Effect.forEach(
        contents,
        Effect.fnUntraced(function* ({ text, base64, ...document }) {
          if (base64 && PICTURE_NAME.test(text)) yield* putAs(id, text, Buffer.from(base64, "base64"))
          return { ...document, hash: yield* put(id, text) } satisfies Document as Document
        }),
        { concurrency: 8 }
      )

    return { pathOf, put, putAs, putPicture, putDocuments, has, bytes, text, decoding, json }
  })
}) {}
