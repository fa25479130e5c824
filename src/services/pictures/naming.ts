import * as Either from "effect/Either"
import { Unreadable } from "../../domain/errors/target.ts"
import { pictureExtensionOf, SIGNATURE_BYTES } from "../../domain/pictures/formats.ts"
import { sha256 } from "../files.ts"

/** The name under which a picture is stored. Nothing else gets one, so no other file is served as a picture. */
export const pictureNameOf = (bytes: Uint8Array, path: string): Either.Either<string, Unreadable> => {
  const extension = pictureExtensionOf(Buffer.from(bytes.subarray(0, SIGNATURE_BYTES)).toString("latin1"))
  return extension
    ? Either.right(sha256(bytes) + extension)
    : Either.left(new Unreadable({ path, reason: bytes.length === 0 ? "it is empty" : "it does not hold a picture" }))
}
